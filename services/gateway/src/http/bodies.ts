import type { Readable } from 'node:stream';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { VouchError, type BodyKind } from '#contracts';
import { LARGEST_BODY_BYTES, parseJson } from '../relay/json.js';
import { overloaded } from '../relay/relay.js';
import { parseForm } from './multipart.js';
import { encodingOf } from './text-encoding.js';

declare module 'fastify' {
  interface FastifyContextConfig {
    body?: BodyKind;
  }
}

const MOST_BYTES_HELD = 10 * LARGEST_BODY_BYTES;
/** Bodies up to this size are let in however many uploads are under way. */
const SMALL_BODY_BYTES = 64 * 1024;

const tooLarge = () => new VouchError('too_large', 'The body is over the limit of 20 MB. Send it in parts.');

function decode(body: Buffer): string {
  try {
    return new TextDecoder(encodingOf(body), { fatal: true }).decode(body);
  } catch {
    throw new VouchError(
      'invalid_request',
      'The body is not valid UTF-8. Save it as UTF-8 and send it again.',
    );
  }
}

async function parse(request: FastifyRequest, body: Buffer): Promise<unknown> {
  if (body.length === 0) return undefined;
  const type = request.headers['content-type'] ?? '';
  if (/^application\/([\w.-]+\+)?json\s*(;|$)/i.test(type)) return parseJson(decode(body));
  const takesUploads = request.routeOptions.config.body === 'multipart';
  if (takesUploads && /^multipart\/form-data/i.test(type)) return parseForm(type, body);
  const expected = takesUploads ? 'application/json or multipart/form-data' : 'application/json';
  throw new VouchError('invalid_request', `Content-Type: must be ${expected}.`);
}

/** Replaces Fastify's parsers with one that bounds each body, and all of them together. */
export function readBodies(fastify: FastifyInstance): void {
  let held = 0;
  const heldBy = new WeakMap<FastifyRequest, { bytes: number; released: boolean }>();

  const read = (request: FastifyRequest, stream: Readable) =>
    new Promise<Buffer>((resolve, reject) => {
      const share = heldBy.get(request);
      const chunks: Buffer[] = [];
      const refuse = (error: VouchError) => {
        stream.off('data', collect);
        chunks.length = 0;
        reject(error);
      };
      const collect = (chunk: Buffer) => {
        if (!share || share.released) return;
        chunks.push(chunk);
        share.bytes += chunk.length;
        held += chunk.length;
        if (share.bytes > LARGEST_BODY_BYTES) refuse(tooLarge());
        else if (held > MOST_BYTES_HELD && share.bytes > SMALL_BODY_BYTES) refuse(overloaded());
      };
      stream
        .on('data', collect)
        .on('end', () => resolve(Buffer.concat(chunks.splice(0))))
        .on('error', () => refuse(new VouchError('invalid_request', 'The body was cut off.')));
    });

  fastify.addHook('preParsing', (request, reply, _payload, done) => {
    const encoding = request.headers['content-encoding'];
    if (encoding && encoding !== 'identity')
      return done(new VouchError('invalid_request', 'Content-Encoding: send the body uncompressed.'));
    if (request.routeOptions.config.body === 'stream') {
      // Fastify would refuse a malformed one before any parser sees it.
      delete request.headers['content-type'];
      return done();
    }
    if (Number(request.headers['content-length']) > LARGEST_BODY_BYTES) return done(tooLarge());
    const share = { bytes: 0, released: false };
    heldBy.set(request, share);
    reply.raw.once('close', () => {
      share.released = true;
      held -= share.bytes;
    });
    done();
  });

  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('*', async (request: FastifyRequest, stream: Readable) => {
    if (request.is404 || request.routeOptions.config.body === 'stream') return undefined;
    return parse(request, await read(request, stream));
  });
}
