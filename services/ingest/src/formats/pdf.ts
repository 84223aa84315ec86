// unpdf stays at 1.6: later releases need Node 22.
import { extractTextItems, getDocumentProxy, type StructuredTextItem } from 'unpdf';
import { newReading } from '../text/reading.js';
import { oversized, unreadable } from '../text/unreadable.js';
import { unreadPages } from './unread-parts.js';

const MOST_PAGES = 1000;
/** Lines further apart than this many times the type size are in different paragraphs. */
const PARAGRAPH_SPACING = 1.7;

interface PrintedLine {
  text: string;
  y: number;
  size: number;
}

function printedLines(items: StructuredTextItem[]): PrintedLine[] {
  const lines: PrintedLine[] = [];
  for (const { str, y, fontSize } of items) {
    const line = lines.at(-1);
    if (line && Math.abs(line.y - y) < line.size / 2) line.text += str;
    else if (str.trim()) lines.push({ text: str, y, size: fontSize });
  }
  return lines;
}

function pageText(items: StructuredTextItem[]): string {
  const lines = printedLines(items);
  const pieces = lines.map(({ text, y, size }, index) => {
    const above = lines[index - 1];
    if (!above) return text.trim();
    if (Math.abs(above.size - size) > 1) return `\n\n${text.trim()}`;
    const isWrapped = /^\s*\p{Ll}(?!\S*:)/u.test(text);
    const isApart = Math.abs(above.y - y) > size * PARAGRAPH_SPACING;
    return (isWrapped ? ' ' : isApart ? '\n\n' : '\n') + text.trim();
  });
  return pieces.join('');
}

export async function pdfText(bytes: Buffer, reading = newReading()): Promise<string> {
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 }).catch((error: Error) => {
    if (error.name === 'PasswordException')
      throw unreadable('is a PDF that is encrypted with a password. Save a copy without one.');
    if (error.name === 'InvalidPDFException')
      throw unreadable('is a damaged or incomplete PDF. Save or download it again.');
    throw error;
  });
  if (pdf.numPages > MOST_PAGES)
    throw oversized(`is a PDF of ${pdf.numPages} pages; the limit is ${MOST_PAGES}. Send it in parts.`);

  const { items } = await extractTextItems(pdf);
  const pages = items.map(pageText);
  const text = pages.join('\n\n');
  if (!/\p{L}/u.test(text))
    throw unreadable('is a PDF with no text in it, probably a scan. Run text recognition (OCR) on it first.');
  reading.warnings.push(...unreadPages(pages, bytes));
  return text;
}
