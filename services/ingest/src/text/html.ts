import type { FormatCallback } from 'html-to-text';
import { tableInto } from './html-tables.js';
import { withoutMachineBlocks } from './machine-blocks.js';
import { newReading, type Reading } from './reading.js';

const HEADINGS = ['h1', 'h2', 'h3', 'h4', 'h5', 'h6'];
const DEEPEST_ELEMENT = 300;
/** A noncharacter, which no text has. */
const TOO_DEEP = '\ufdd0';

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

/** Keeps headings, lists and quotes, in Markdown's spelling. */
export async function htmlToText(html: string, reading: Reading = newReading()): Promise<string> {
  const { convert } = await import('html-to-text');
  const text = convert(withoutMachineBlocks(html), {
    wordwrap: false,
    limits: { maxDepth: DEEPEST_ELEMENT, maxInputLength: Infinity, ellipsis: TOO_DEEP },
    formatters: { markedHeading: heading, cell, rows: tableInto(reading) },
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
  if (text.includes(TOO_DEEP))
    reading.warnings.push(
      `HTML that is nested over ${DEEPEST_ELEMENT} deep was not read. Save the file as text.`,
    );
  return text.replaceAll(TOO_DEEP, '');
}
