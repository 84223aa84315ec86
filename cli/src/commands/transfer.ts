import { open, rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { statSync } from 'node:fs';
import { connect } from '../client/credentials.js';
import { EXIT } from '../client/exit-codes.js';
import { misuse } from '../client/failure.js';
import { importable } from '../client/mem0-file.js';
import { count, inertJson, print, type Printing } from '../client/output.js';

export async function exportMemories(options: Printing & { subject?: string }, file = '-'): Promise<void> {
  const vouch = connect();
  let lines = 0;
  async function* text() {
    for await (const line of vouch.exportMemories({ subject: options.subject })) {
      lines++;
      yield `${inertJson(line)}\n`;
    }
  }

  if (file === '-') {
    return pipeline(text, process.stdout, { end: false }).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE') throw error;
    });
  }
  if (statSync(file, { throwIfNoEntry: false })?.isFile() === false)
    throw misuse(`${file}: is not a regular file. Leave it out to write to standard output.`);
  // An export that fails part way must not replace a whole one.
  const draft = `${file}.${process.pid}.partial`;
  const handle = await open(draft, 'wx', 0o600);
  try {
    await pipeline(text, handle.createWriteStream());
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
  print(options, { file, lines }, `Wrote ${count(lines, 'line')} to ${file}.`);
}

export async function importMemories(options: Printing & { scope?: string }, file: string): Promise<void> {
  const vouch = connect();
  if (file !== '-' && statSync(file).isDirectory()) throw misuse(`${file}: is a folder; name a file.`);
  const stream = file === '-' ? process.stdin : (await open(file)).createReadStream();
  const { body, isMem0 } = await importable(stream, options.scope);
  const report = await vouch.importMemories(body);
  const lines = [
    ...report.errors.map(({ line, detail }) => `${isMem0 ? 'Memory' : 'Line'} ${line}: ${detail}`),
    `${report.imported} imported, ${report.skipped} already there, ${report.failed} failed.`,
  ];
  print(options, report, lines.join('\n'));
  if (report.failed > 0) process.exitCode = EXIT.failed;
}
