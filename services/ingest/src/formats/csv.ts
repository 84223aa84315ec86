import { CsvError, parse } from 'csv-parse/sync';
import { withoutMachineBlocks } from '../text/machine-blocks.js';
import type { Reading } from '../text/reading.js';
import { isKnownHeader, looksLikeHeader } from '../text/table-columns.js';
import { headerIndex, sheetText, tidyCell } from '../text/table-rows.js';
import { unreadable } from '../text/unreadable.js';
import type { Hints } from './conversation.js';

const DELIMITERS = ['\t', ';', ',', '|'];
const EXCEL_HINT = /^"?sep=.?"?[\r\n]+/i;
/** Around a table that was copied from a chat. */
const FENCE = /^```\w*(?=[\r\n])|(?<=[\r\n])```\s{0,9}$/g;
const SAMPLE = { characters: 16 * 1024, rows: 50 };

const isNamedCsv = ({ filename }: Hints): boolean => /\.[ct]sv$/i.test(filename ?? '');

const rowsOf = (text: string, delimiter: string, isSample = false): string[][] =>
  parse(
    text
      .replace(EXCEL_HINT, '')
      .replace(FENCE, '')
      .replace(/\r\n?/g, '\n')
      .replace(/[ \u00a0]{1,20}$/gm, ''),
    {
      delimiter,
      ltrim: true,
      relax_quotes: true,
      relax_column_count: true,
      skip_empty_lines: true,
      ...(isSample && { to: SAMPLE.rows, skip_records_with_error: true }),
    },
  );

/** The number of columns that a delimiter gives, or 0 when it gives no table. Prose has commas too. */
function widthWith(sample: string, delimiter: string, isNamed: boolean): number {
  // Every text comes through here, and most can be told from a table without the parser.
  const mayHead = (line: string) => looksLikeHeader(line.split(delimiter).map((cell) => cell.trim()));
  const isWorthParsing = sample.includes(delimiter) && (isNamed || sample.split(/[\r\n]+/, 20).some(mayHead));
  const raw = isWorthParsing ? rowsOf(sample, delimiter, true) : [];
  const rows = raw.map((row) => row.map(tidyCell)).filter((row) => row.some(Boolean));
  const at = headerIndex(rows);
  const [header = [], ...body] = rows.slice(Math.max(at, 0));
  const mostly = (fits: (row: string[]) => boolean) => body.filter(fits).length >= body.length * 0.6;
  const isEven = header.length > 1 && mostly((row) => row.length === header.length);
  if (isNamed) return at !== -1 || isEven ? header.length : 0;

  if (at === -1 || body.length === 0 || /^```|-[ :]?\|[ :]?-/m.test(sample)) return 0;
  if (isKnownHeader(header) && header.length > 2) return mostly((row) => row.length > 1) ? header.length : 0;
  const isSpaced = sample.split(`${delimiter} `).length > body.length;
  const isLongEnough = isKnownHeader(header) || (header.filter(Boolean).length > 2 && body.length > 1);
  return isEven && isLongEnough && !isSpaced ? header.length : 0;
}

/** Undefined when the text is not CSV. */
export function csvDelimiter(text: string, hints: Hints): string | undefined {
  const sample = text.slice(0, SAMPLE.characters);
  const widths = DELIMITERS.map((delimiter) => widthWith(sample, delimiter, isNamedCsv(hints)));
  const widest = Math.max(...widths);
  return widest > 0 ? DELIMITERS[widths.indexOf(widest)] : undefined;
}

/** The rows of a CSV or TSV file as sentences. Undefined when the text is neither. */
export function csvText(text: string, hints: Hints, reading: Reading): string | undefined {
  const delimiter = csvDelimiter(text, hints);
  if (!delimiter) return undefined;
  try {
    return sheetText(rowsOf(withoutMachineBlocks(text), delimiter), reading);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (!isNamedCsv(hints)) return undefined;
    // The parser's own message quotes the text.
    throw unreadable(
      `is not valid CSV: a quotation mark in row ${Number(error.records) + 1} is never closed. Export it again.`,
    );
  }
}
