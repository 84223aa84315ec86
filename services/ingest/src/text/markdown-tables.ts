import type { Token } from 'markdown-it';
import { withoutControls } from './controls.js';
import { withoutMachineBlocks } from './machine-blocks.js';
import type { Reading } from './reading.js';
import { tableText, tidyCell } from './table-rows.js';

/** The dashes under a header, on either side of a bar. */
const RULE = /-:?[ \t]{0,8}\|[ \t]{0,8}:?-/;

export const hasMarkdownTable = (text: string): boolean => text.includes('|') && RULE.test(text);

function cellOf({ children }: Token): string {
  const parts = children ?? [];
  const text = tidyCell(
    parts
      .map(({ content }) => content)
      .join('')
      .replace(/<br ?\/?>/gi, '\n'),
  );
  const marks = parts.filter(({ type, content }) => type !== 'text' || content);
  // A cell that is struck through is ticked off.
  return marks[0]?.type === 's_open' && marks.at(-1)?.type === 's_close' ? `[x] ${text}` : text;
}

/** Markdown drops the cells of a row beyond its header's. */
const surplusOf = (line: string, width: number): string[] =>
  line
    .replace(/^[>\s]*\|/, '')
    .split(/(?<!\\)\|/)
    .slice(width)
    .map(tidyCell)
    .filter(Boolean);

/** The text with each of its Markdown tables written out row by row. */
export async function withTablesRead(text: string, reading: Reading): Promise<string> {
  if (!hasMarkdownTable(text)) return text;
  const { default: MarkdownIt } = await import('markdown-it');
  const lines = withoutControls(withoutMachineBlocks(text)).split(/\r\n?|\n/);
  const tokens = new MarkdownIt('zero')
    .enable(['table', 'fence', 'blockquote', 'heading', 'escape', 'entity'])
    .enable(['backticks', 'emphasis', 'strikethrough', 'link'])
    .parse(lines.join('\n'), {});

  let rows: string[][] | undefined;
  let [start, end, line] = [0, 0, 0];
  for (const token of tokens) {
    const row = rows?.at(-1);
    if (token.type === 'table_open') [rows, [start, end]] = [[], token.map ?? [0, 0]];
    else if (token.type === 'tr_open') {
      rows?.push([]);
      line = token.map?.[0] ?? 0;
    } else if (token.type === 'inline') row?.push(cellOf(token));
    else if (token.type === 'tr_close') row?.push(surplusOf(lines[line] ?? '', row.length).join(', '));
    else if (token.type === 'table_close') {
      const [header = [], ...body] = rows ?? [];
      // In an email, the depth of a quote tells who wrote it.
      const quote = /^[> ]{0,20}>/.exec(lines[start] ?? '')?.[0] ?? '';
      const written = `\n${tableText(header.slice(0, -1), body, reading)}\n`;
      lines.fill('', start, end)[start] = written.replace(/^/gm, quote);
      rows = undefined;
    }
  }
  return lines.join('\n');
}
