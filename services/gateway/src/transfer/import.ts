import { VouchError, type ImportReport } from '#contracts';
import type { Line } from './lines.js';

const LINES_IN_A_BATCH = 100;
const CHARACTERS_IN_A_BATCH = 2_000_000;
const MOST_ERRORS_LISTED = 1000;

type Batch = { number: number; text: string }[];

/** Hands the lines over batch by batch, and adds up the reports. */
export async function importInBatches(
  lines: AsyncIterable<Line>,
  send: (batch: Batch) => Promise<ImportReport>,
): Promise<ImportReport> {
  // An empty batch first, so that a caller who may not import is refused before the file is read.
  const total = await send([]);
  let batch: Batch = [];
  let characters = 0;

  const count = ({ imported, skipped, failed, errors }: ImportReport) => {
    total.imported += imported;
    total.skipped += skipped;
    total.failed += failed;
    total.errors.push(...errors.slice(0, MOST_ERRORS_LISTED - total.errors.length));
  };

  const flush = async () => {
    const [first] = batch;
    if (!first) return;
    try {
      count(await send(batch));
    } catch (error) {
      if (!(error instanceof VouchError)) throw error;
      const progress = `The import stopped at line ${first.number}, with ${total.imported} imported. Sending the file again is safe.`;
      throw new VouchError(error.code, `${error.message} ${progress}`);
    }
    batch = [];
    characters = 0;
  };

  for await (const line of lines) {
    if ('text' in line) {
      batch.push(line);
      characters += line.text.length;
      if (batch.length === LINES_IN_A_BATCH || characters >= CHARACTERS_IN_A_BATCH) await flush();
    } else {
      await flush();
      const { number, code, detail } = line;
      count({ imported: 0, skipped: 0, failed: 1, errors: [{ line: number, code, detail }] });
    }
  }
  await flush();
  return total;
}
