import { Readable } from 'node:stream';
import { Controller, Get, Post, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { exportPage, importLines, VouchError } from '#contracts';
import { Relay } from '../relay/relay.js';
import { API_ROOT, Operation } from '../rest/operation.js';
import { credentialOf, refuseQuery } from '../rest/rest-relay.js';
import { importInBatches, MOST_ERRORS_LISTED } from './import.js';
import { readLines } from './lines.js';

const JSON_LINES = 'application/x-ndjson';

async function* chunksOf(body: Readable): AsyncGenerator<Buffer> {
  try {
    // The connection has to outlive a refusal, to carry it.
    yield* body.iterator({ destroyOnReturn: false });
  } catch {
    throw new VouchError('invalid_request', 'The body was cut off. Sending the file again is safe.');
  }
}

@Controller(API_ROOT)
export class TransferController {
  constructor(private readonly relay: Relay) {}

  @Get('export')
  @Operation(exportPage, "Export the workspace's memories", {
    description:
      'For the owner. If the export fails part way the connection is broken off, so a transfer that ends cleanly is whole.',
    answers: [[200, 'JSON Lines: the memories with their history and provenance.']],
    produces: JSON_LINES,
  })
  async exportMemories(@Req() request: FastifyRequest, @Res() reply: FastifyReply) {
    refuseQuery(request);
    const credential = credentialOf(request);
    const pageAt = (cursor?: string) => this.relay.ask(exportPage, { cursor }, { credential });
    const first = await pageAt();

    async function* pages() {
      for (let page = first; ; page = await pageAt(page.next_cursor)) {
        yield page.items.map((line) => `${line}\n`).join('');
        if (page.next_cursor === null) return;
      }
    }

    reply
      .type(`${JSON_LINES}; charset=utf-8`)
      .header('content-disposition', 'attachment; filename="vouch-export.jsonl"')
      .send(Readable.from(pages(), { objectMode: false }));
  }

  @Post('import')
  @Operation(importLines, 'Import memories from an export', {
    description: `For the owner. The file may be of any size. A bad line is reported by its number (the first ${MOST_ERRORS_LISTED} of them) and the good ones are kept.`,
    body: 'stream',
  })
  importMemories(@Req() request: FastifyRequest) {
    refuseQuery(request);
    const credential = credentialOf(request);
    return importInBatches(readLines(chunksOf(request.raw)), (lines) =>
      this.relay.ask(importLines, { lines }, { credential }),
    );
  }
}
