import jsonc, { type JSONPath, type Node, type ParseError } from 'jsonc-parser';
import { misuse } from '../client/failure.js';

const BYTE_ORDER_MARK = /^\ufeff/;

function childOf(node: Node | undefined, step: string | number): Node | undefined {
  if (typeof step === 'number') return node?.children?.[step];
  // Of a repeated name, the last is the one that counts.
  return node?.children?.findLast(({ children }) => children?.[0]?.value === step)?.children?.[1];
}

const endOf = ({ offset, length }: Node): number => offset + length;

/** Someone else's JSON file. An edit leaves every other character as it was, and removal is its exact reverse. */
export class SettingsText {
  private root: Node;

  constructor(
    private readonly file: string,
    public text: string,
  ) {
    this.root = this.parse();
  }

  /** Refuses a path that leads through something else than the objects and lists that it implies. */
  get(path: JSONPath): unknown {
    const node = this.find(path);
    return node && JSON.parse(JSON.stringify(jsonc.getNodeValue(node)));
  }

  /** The length of a list, which is 0 while there is none. */
  count(path: JSONPath): number {
    this.find([...path, 0]);
    return this.find(path)?.children?.length ?? 0;
  }

  /** Makes the containers on the way that are missing. The index past a list's end appends. */
  set(path: JSONPath, value: unknown): void {
    const [above, step] = [path.slice(0, -1), path.at(-1)];
    const [parent, node] = [this.find(above), this.find(path)];
    if (!parent) return this.set(above, typeof step === 'string' ? { [step]: value } : [value]);

    const newline = /\r\n?|\n/.exec(this.text)?.[0] ?? '\n';
    const unit = /^[ \t]+(?=")/m.exec(this.text)?.[0] ?? '  ';
    const margin = newline + unit.repeat(path.length);
    const written = JSON.stringify(value, null, unit).replaceAll('\n', margin);
    if (node) return this.splice(node.offset, endOf(node), written);

    const entry = margin + (typeof step === 'string' ? `${JSON.stringify(step)}: ` : '') + written;
    const last = parent.children?.at(-1);
    if (last) return this.splice(endOf(last), endOf(last), `,${entry}`);
    const closing = parent.length === 2 ? newline + unit.repeat(above.length) : '';
    this.splice(parent.offset + 1, parent.offset + 1, entry + closing);
  }

  remove(path: JSONPath): void {
    const node = this.find(path);
    const entry = node?.parent?.type === 'property' ? node.parent : node;
    const parent = entry?.parent;
    if (!entry || !parent?.children) return;
    const index = parent.children.indexOf(entry);
    const [previous, next] = [parent.children[index - 1], parent.children[index + 1]];
    if (previous) return this.splice(endOf(previous), endOf(entry), '');
    if (next) return this.splice(entry.offset, next.offset, '');
    const rest = this.text.slice(endOf(entry), endOf(parent) - 1).replace(/^\s*,/, '');
    this.splice(parent.offset + 1, endOf(parent) - 1, rest.trim() && rest);
  }

  isEmpty(path: JSONPath): boolean {
    return this.find(path)?.children?.length === 0;
  }

  private find(path: JSONPath): Node | undefined {
    let node: Node | undefined = this.root;
    for (const [depth, step] of path.entries()) {
      const [type, inWords] = typeof step === 'number' ? ['array', 'a list'] : ['object', 'an object'];
      if (node && node.type !== type)
        throw misuse(`${this.file}: ${path.slice(0, depth).join('.') || 'its content'} must be ${inWords}.`);
      node = childOf(node, step);
    }
    return node;
  }

  private splice(from: number, to: number, text: string): void {
    this.text = this.text.slice(0, from) + text + this.text.slice(to);
    this.root = this.parse();
  }

  private parse(): Node {
    const errors: ParseError[] = [];
    const root = jsonc.parseTree(this.text.replace(BYTE_ORDER_MARK, ' '), errors, {
      allowTrailingComma: true,
    });
    const [error] = errors;
    if (root && !error) return root;
    const line = this.text.slice(0, error?.offset).split(/\r\n?|\n/).length;
    const fault = error ? jsonc.printParseErrorCode(error.error) : 'no value';
    throw misuse(`${this.file} is not valid JSON at line ${line} (${fault}). Mend it, and run this again.`);
  }
}
