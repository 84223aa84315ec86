import type { ImportReport } from '#contracts';
import { Methods, ROUTES } from './generated/methods.js';
import { linesOf } from './lines.js';
import { pairsOf, requestFor } from './route.js';
import { readJson, type RequestOptions } from './transport.js';
import type { Input, Output } from './types.js';

export type Upload = Omit<Input<'submitSource'>, 'content' | 'content_base64'> & { file: Blob };

/** Vouch's REST API. Methods are named as the operations of its OpenAPI document, and fields as on the wire. */
export class Vouch extends Methods {
  /** `submitSource` for a file in any format that Vouch reads. */
  uploadSource({ file, ...fields }: Upload, options: RequestOptions = {}): Promise<Output<'submitSource'>> {
    const body = new FormData();
    for (const [name, value] of pairsOf(fields)) body.append(name, value);
    body.append('file', file);
    return this.transport.send({ ...ROUTES.submitSource, body }, options, readJson<Output<'submitSource'>>);
  }

  /** The workspace's or one subject's memories as JSON Lines, one line at a time. The timeout covers the answer's start only. */
  async *exportMemories({
    subject,
    ...options
  }: RequestOptions & { subject?: string } = {}): AsyncGenerator<string> {
    const request = requestFor(ROUTES.exportMemories, { subject });
    const response = await this.transport.send(request, options, async (unread) => unread);
    yield* linesOf(response, options.signal);
  }

  /** Loads an export of any size, so it has no timeout by default. A stream is not retried. */
  importMemories(
    body: string | Blob | AsyncIterable<Uint8Array>,
    options: RequestOptions = {},
  ): Promise<ImportReport> {
    const request = { ...ROUTES.importMemories, timeoutMs: 0, body, contentType: 'application/x-ndjson' };
    return this.transport.send(request, options, readJson<ImportReport>);
  }
}
