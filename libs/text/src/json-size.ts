const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

/** Where the string that opens at `start` closes. It jumps from quote to quote, as most of a large body is text. */
function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end !== -1; end = text.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(end - 1 - backslashes) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return text.length;
}

export interface JsonSize {
  depth: number;
  values: number;
  /** Lists and objects. */
  containers: number;
  /** The most entries in one of them. */
  widest: number;
}

/** The first measure that is over its limit. It runs before parsing, as 20 MB of brackets would take gigabytes as objects. */
export function excessIn(text: string, limits: Partial<JsonSize>): keyof JsonSize | undefined {
  const { depth = Infinity, values = Infinity, containers = Infinity, widest = Infinity } = limits;
  const outer: number[] = [];
  let [entries, valuesSeen, containersSeen] = [0, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = endOfString(text, at);
    else if (code === CLOSE_LIST || code === CLOSE_OBJECT) entries = outer.pop() ?? 0;
    else if (code === OPEN_LIST || code === OPEN_OBJECT || code === COMMA) {
      if (code !== COMMA) {
        if (outer.push(entries) > depth) return 'depth';
        if (++containersSeen > containers) return 'containers';
        entries = 0;
      }
      if (++valuesSeen > values) return 'values';
      if (++entries > widest) return 'widest';
    }
  }
  return undefined;
}
