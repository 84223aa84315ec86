import type { Readable } from 'node:stream';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { getMe, VouchError, type BodyKind } from '#contracts';
import { hashCredential } from '#platform';
import { credentialOf } from '../relay/credential.js';
import { encodingOfJson, LARGEST_BODY_BYTES, parseJson } from '../relay/json.js';
import type { Relay } from '../relay/relay.js';
import { BodyLimits, bodyTooLarge, SMALL_BODY_BYTES, STRANGERS } from './body-limits.js';

declare module 'fastify' {
  interface FastifyContextConfig {
    body?: BodyKind;
  }
}

const JSON_TYPES = /^application\/([\w.-]+\+)?json\s*(;|$)/;

const isLeftUnread = (request: FastifyRequest) =>
  request.is404 || request.routeOptions.config.body === 'stream';

function decode(body: Buffer): string {
  try {
    return new TextDecoder(encodingOfJson(body), { fatal: true }).decode(body);
  } catch {
    throw new VouchError(
      'invalid_request',
      'The body is not valid UTF-8. Save it as UTF-8 and send it again.',
    );
  }
}

/** Fastify's own parser would read Latin-1 as damaged text, refuse UTF-16, and take any depth of nesting. */
async function parseJsonBody(_request: FastifyRequest, body: Buffer): Promise<unknown> {
  return body.length > 0 ? parseJson(decode(body)) : undefined;
}

/** An empty body may be of any type, since clients name one even for an action that takes no body. */
async function refuseUnlessEmpty(request: FastifyRequest, body: Readable): Promise<void> {
  if (isLeftUnread(request)) return;
  const takesUploads = request.routeOptions.config.body === 'multipart';
  const expected = takesUploads ? 'application/json or multipart/form-data' : 'application/json';
  for await (const chunk of body.iterator({ destroyOnReturn: false })) {
    if (chunk.length > 0) throw new VouchError('invalid_request', `Content-Type: must be ${expected}.`);
  }
}

/** Whose room a body takes. One that may be large is read only after its credential is checked. */
async function senderOf(request: FastifyRequest, relay: Relay): Promise<string> {
  const { 'content-length': length, 'transfer-encoding': chunked } = request.headers;
  if (!chunked && Number(length ?? 0) <= SMALL_BODY_BYTES) return STRANGERS;
  try {
    const credential = credentialOf(request);
    await relay.ask(getMe, {}, { credential });
    return hashCredential(credential);
  } catch (error) {
    // Other routes take no such credential, or refuse in their own words. An outage is the route's to report.
    const isRefused = error instanceof VouchError && error.code === 'unauthenticated';
    if (isRefused && request.routeOptions.config.auth === 'caller') throw error;
    return STRANGERS;
  }
}

export function limitBodies(fastify: FastifyInstance, relay: Relay): void {
  const limits = new BodyLimits();
  fastify.addHook('preParsing', async (request, reply) => {
    const { 'content-encoding': encoding, 'content-length': length } = request.headers;
    if (encoding && encoding !== 'identity')
      throw new VouchError('invalid_request', 'Content-Encoding: send the body uncompressed.');
    // Fastify would parse the body by its type, and refuse a malformed type.
    if (isLeftUnread(request)) delete request.headers['content-type'];
    else if (Number(length) > LARGEST_BODY_BYTES) throw bodyTooLarge();
    else {
      const sender = await senderOf(request, relay);
      // A client that left meanwhile would never give its room back.
      if (!reply.raw.closed) limits.watch(request.raw, reply.raw, sender);
    }
  });
}

export function configureBodies(fastify: FastifyInstance): void {
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser(
    JSON_TYPES,
    { parseAs: 'buffer', bodyLimit: LARGEST_BODY_BYTES },
    parseJsonBody,
  );
  fastify.addContentTypeParser('*', refuseUnlessEmpty);
}
