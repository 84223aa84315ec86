// The process that `readInChild` starts: it answers one job.
import { Worker } from 'node:worker_threads';
import { VouchError } from '#contracts';
import { unreadable } from '../../text/unreadable.js';
import type { Conversation } from '../conversation.js';
import { readText } from '../read-text.js';
import type { Job, Outcome } from './job.js';

const NAMES = { pdf: 'PDF', zip: 'zip, Word or Excel file', text: 'export or email' };

async function textOf(job: Job): Promise<{ text: string; legacyBytes?: Buffer; margins?: string[] }> {
  if (job.format === 'text') return job;
  if (job.format === 'pdf') return { text: await (await import('../pdf.js')).pdfText(job.bytes) };
  return (await import('../archive.js')).archiveText(job.bytes);
}

async function outcomeOf(job: Job): Promise<Outcome> {
  try {
    const { text, legacyBytes, margins = [] } = await textOf(job);
    // A table whose every action is finished leaves no text, yet the file is not empty.
    if (margins.length > 0 && !text.trim())
      return { conversations: [{ kind: 'document', chunks: [], margins }] };
    const readThrough = (conversation: Conversation): Conversation => {
      const chunks = [...conversation.chunks];
      return { ...conversation, chunks, margins: [...margins, ...(conversation.margins ?? [])] };
    };
    return { conversations: (await readText(text.trimStart(), job.hints, legacyBytes)).map(readThrough) };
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
