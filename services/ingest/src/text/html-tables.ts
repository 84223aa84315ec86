import type { DomNode, FormatCallback } from 'html-to-text';
import type { Reading } from './reading.js';
import { isKnownHeader } from './table-columns.js';
import { headerIndex, sheetText, tidyCell } from './table-rows.js';

const DEEPEST_IN_CELL = 50;
const MOST_SPANNED = 50;
const INLINE = /^(?:a|b|i|u|s|em|strong|span|font|code|sub|sup)$/;

const childrenOf = (node: DomNode, name: RegExp): DomNode[] =>
  node.children.filter((child) => name.test(child.name ?? ''));

/** Undefined for a cell that holds a table, as those that lay a page out do. */
function textIn(node: DomNode, depth = 0): string | undefined {
  if (node.type === 'text') return node.data?.replace(/\s+/g, ' ');
  if (node.name === 'table' || depth > DEEPEST_IN_CELL) return undefined;
  if (node.type !== 'tag') return '';
  const parts = node.children.map((child) => textIn(child, depth + 1));
  if (parts.includes(undefined)) return undefined;
  return INLINE.test(node.name ?? '') ? parts.join('') : `\n${parts.join('')}\n`;
}

/** The cells in their columns. One that spans rows counts in each. Undefined for a table without a header. */
function gridOf(table: DomNode): string[][] | undefined {
  const rows = [table, ...childrenOf(table, /^t(?:head|body|foot)$/)].flatMap((part) =>
    childrenOf(part, /^tr$/),
  );
  const grid = rows.map((): string[] => []);
  for (const [index, row] of rows.entries()) {
    let column = 0;
    for (const cell of childrenOf(row, /^t[dh]$/)) {
      const text = textIn(cell);
      if (text === undefined) return undefined;
      const spans = cell.attribs as Record<string, string | undefined>;
      const span = (name: string) => Math.min(Math.max(parseInt(spans[name] ?? '') || 1, 1), MOST_SPANNED);
      while (grid[index]?.[column] !== undefined) column++;
      for (const below of grid.slice(index, index + span('rowspan'))) below[column] = tidyCell(text);
      column += span('colspan');
    }
  }
  const cells = grid.map((row) => Array.from(row, (cell: string | undefined) => cell ?? ''));
  const at = headerIndex(cells);
  const [header, headerRow] = [cells[at], rows[at]];
  if (!header || !headerRow || at === cells.length - 1) return undefined;
  const isMarked = childrenOf(headerRow, /^td$/).length === 0;
  // Two unmarked columns are as often a form, with its labels down the side.
  return isMarked || isKnownHeader(header) || header.length > 2 ? cells : undefined;
}

export const tableInto =
  (reading: Reading): FormatCallback =>
  (element, walk, builder) => {
    const grid = gridOf(element);
    builder.openBlock({ leadingLineBreaks: 2 });
    walk(grid ? childrenOf(element, /^caption$/) : element.children, builder);
    for (const row of grid ? sheetText(grid, reading).split('\n\n') : []) {
      builder.openBlock({ leadingLineBreaks: 2 });
      builder.addInline(row);
      builder.closeBlock({ trailingLineBreaks: 2 });
    }
    builder.closeBlock({ trailingLineBreaks: 2 });
  };
