import type { FormatCallback } from 'html-to-text';
import { tableInto } from './html-tables.js';
import { withoutMachineBlocks } from './machine-blocks.js';

const HEADINGS = ['h1', 'h2', 'h3', 'h4', 'h5', 'h6'];
const DEEPEST_ELEMENT = 300;

const heading: FormatCallback = (element, walk, builder) => {
  builder.openBlock({ leadingLineBreaks: 2 });
  builder.addLiteral('# ');
  walk(element.children, builder);
  builder.closeBlock({ trailingLineBreaks: 2 });
};

const cell: FormatCallback = (element, walk, builder) => {
  walk(element.children, builder);
  builder.addInline(' ');
};

/** Keeps headings, lists and quotes, in Markdown's spelling. What a table leaves out goes to `margins`. */
export async function htmlToText(html: string, margins: string[] = []): Promise<string> {
  const { convert } = await import('html-to-text');
  return convert(withoutMachineBlocks(html), {
    wordwrap: false,
    limits: { maxDepth: DEEPEST_ELEMENT, maxInputLength: Infinity },
    formatters: { markedHeading: heading, cell, rows: tableInto(margins) },
    selectors: [
      { selector: 'a', format: 'inline' },
      { selector: 'img', format: 'skip' },
      { selector: 'title', format: 'skip' },
      { selector: 'hr', format: 'block' },
      { selector: 'ul', options: { itemPrefix: '- ' } },
      { selector: 'table', format: 'rows' },
      { selector: 'tr', format: 'paragraph' },
      { selector: 'td', format: 'cell' },
      { selector: 'th', format: 'cell' },
      { selector: 'td > p', format: 'cell' },
      { selector: 'th > p', format: 'cell' },
      ...HEADINGS.map((selector) => ({ selector, format: 'markedHeading' })),
    ],
  });
}
