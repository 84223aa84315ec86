import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import { exportPage, importLines, VouchError, type ImportReport } from '#contracts';
import { refuseField } from '../relay/failures.js';
import type { Fields } from '../relay/json.js';
import type { Relay } from '../relay/relay.js';
import { importInBatches } from './import.js';
import { readLines } from './lines.js';

/** The first page is awaited, so that a refusal is still answered with its own status. */
export async function exportMemories(relay: Relay, credential: string, filters: Fields, reply: FastifyReply) {
  if ('cursor' in filters) throw refuseField('cursor', 'unknown query parameter');
  const pageAt = (cursor?: string) => relay.ask(exportPage, { ...filters, cursor }, { credential });
  const first = await pageAt();

  async function* pages() {
    for (let page = first; ; page = await pageAt(page.next_cursor)) {
      yield page.items.map((line) => `${line}\n`).join('');
      if (page.next_cursor === null) return;
    }
  }

  reply
    .type(`${exportPage.produces}; charset=utf-8`)
    .header('content-disposition', 'attachment; filename="vouch-export.jsonl"');
  return Readable.from(pages(), { objectMode: false });
}

async function* chunksOf(body: Readable): AsyncGenerator<Buffer> {
  try {
    // The connection has to outlive a refusal, to carry it.
    yield* body.iterator({ destroyOnReturn: false });
  } catch {
    throw new VouchError('invalid_request', 'The body was cut off. Sending the file again is safe.');
  }
}

export function importMemories(relay: Relay, credential: string, body: Readable): Promise<ImportReport> {
  return importInBatches(readLines(chunksOf(body)), (lines) =>
    relay.ask(importLines, { lines }, { credential }),
  );
}
