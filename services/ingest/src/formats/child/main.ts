// The process that `readInChild` starts: it answers one job.
import { Worker } from 'node:worker_threads';
import { VouchError } from '#contracts';
import { newReading, type Reading } from '../../text/reading.js';
import { unreadable } from '../../text/unreadable.js';
import type { Conversation } from '../conversation.js';
import { readText } from '../read-text.js';
import type { Job, Outcome } from './job.js';

const NAMES = { pdf: 'PDF', zip: 'zip, Word or Excel file', text: 'export or email' };

async function textOf(job: Job, reading: Reading): Promise<string> {
  if (job.format === 'text') return job.text;
  if (job.format === 'pdf') return (await import('../pdf.js')).pdfText(job.bytes, reading);
  return (await import('../archive.js')).archiveText(job.bytes, reading);
}

async function outcomeOf(job: Job): Promise<Outcome> {
  try {
    const reading = newReading(job.hints.dateOrder);
    const text = (await textOf(job, reading)).trimStart();
    const { margins, warnings, dateOrder } = reading;
    // A table whose every action is finished leaves no text, yet the file is not empty.
    if (margins.length > 0 && !text)
      return { conversations: [{ kind: 'document', chunks: [], margins, warnings }] };
    const readThrough = (conversation: Conversation): Conversation => ({
      ...conversation,
      chunks: [...conversation.chunks],
      margins: [...margins, ...(conversation.margins ?? [])],
      warnings: [...warnings, ...(conversation.warnings ?? [])],
    });
    const legacyBytes = job.format === 'text' ? job.legacyBytes : undefined;
    return {
      conversations: (await readText(text, { ...job.hints, dateOrder }, legacyBytes)).map(readThrough),
    };
  } catch (error) {
    const refusal =
      error instanceof VouchError
        ? error
        : unreadable(`is a damaged ${NAMES[job.format]}. Save or download it again.`);
    return { code: refusal.code, detail: refusal.message };
  }
}

new Worker(new URL('watchdog.js', import.meta.url)).unref();
process.on('message', (job: Job) => void outcomeOf(job).then((outcome) => process.send?.(outcome)));
