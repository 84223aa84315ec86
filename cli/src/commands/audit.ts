import { connect } from '../client/credentials.js';
import { EXIT } from '../client/exit-codes.js';
import { count, print, type Printing } from '../client/output.js';

export async function verify({ json, head }: Printing & { head?: string }): Promise<void> {
  const result = await connect().verifyAudit({ head });
  const text = result.valid
    ? `The log is intact: ${count(result.entries, 'entry', 'entries')}.\nHead: ${result.head ?? 'none yet'}`
    : `The log is NOT intact. The first entry that was altered or removed is ${result.first_invalid_seq ?? 'unknown'}.`;
  print({ json }, result, text);
  if (!result.valid) process.exitCode = EXIT.failed;
}
