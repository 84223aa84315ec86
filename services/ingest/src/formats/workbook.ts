import readWorkbook from 'read-excel-file/node';
import { shownOrder } from '../text/date-order.js';
import type { Reading } from '../text/reading.js';
import { sheetText } from '../text/table-rows.js';
import { unreadable } from '../text/unreadable.js';

function textOf(cell: unknown): string {
  if (cell instanceof Date) return (cell.toJSON() ?? '').slice(0, 16).replace('T', ' ').replace(' 00:00', '');
  // Fifteen digits are what Excel shows, without the noise of binary fractions.
  if (typeof cell === 'number') return String(Number(cell.toPrecision(15)));
  return typeof cell === 'string' || typeof cell === 'boolean' ? String(cell) : '';
}

/** Every sheet of an Excel workbook, row by row. */
export async function workbookText(bytes: Buffer, reading: Reading): Promise<string> {
  const sheets = await readWorkbook(bytes);
  if (sheets.every(({ data }) => data.length === 0))
    throw unreadable('is an Excel workbook with no text in it. Pictures and charts are not read.');
  reading.dateOrder ??= shownOrder(sheets.flatMap(({ data }) => data.flat().map(textOf)).join('\n'));
  const texts = sheets.map(({ sheet, data }) => {
    reading.margins.push(sheet);
    const rows = data.map((row) => row.map(textOf));
    return sheetText(rows, reading);
  });
  return texts.join('\n\n');
}
