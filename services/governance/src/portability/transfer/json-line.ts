import { z } from 'zod';
import { parseInput, VouchError } from '#contracts';
import { excessIn } from '#text';
import { ExportedVersion } from './export-format.js';

/** Above all that an export can put on a line of 20 MB. */
const LIMITS = { depth: 64, containers: 250_000, widest: 40_000 };
const TOO_LARGE =
  'The line is over the limit of 40,000 entries in a list, 250,000 lists and objects, or 64 levels of nesting.';

const WithHistory = z.object({ history: z.custom<unknown[]>(Array.isArray) });
const SomeVersions = z.object({ history: z.record(z.string(), ExportedVersion) });

/** Parses a line whose size and faults are bounded: a schema would list every fault of a history before it names the first. */
export function parseJsonLine(text: string): unknown {
  if (excessIn(text, LIMITS)) throw new VouchError('too_large', TOO_LARGE);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw new VouchError('invalid_request', 'The line is not JSON. Each line must be one whole JSON object.');
  }
  const history = WithHistory.safeParse(json).data?.history ?? [];
  history.forEach((version, at) => parseInput(SomeVersions, { history: { [at]: version } }));
  return json;
}
