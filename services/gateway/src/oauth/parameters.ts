import type { FastifyRequest } from 'fastify';
import { VouchError } from '#contracts';
import { refuseField } from '../relay/failures.js';

const LARGEST_BODY_BYTES = 32 * 1024;

export type Parameters = Record<string, string>;

/** A query or a form. As OAuth has it, an empty value counts as absent and no name may repeat. */
export function parametersIn(text: string): Parameters {
  const parameters = new Map<string, string>();
  for (const [name, value] of new URLSearchParams(text)) {
    if (parameters.has(name)) throw refuseField(name, 'may be given only once');
    if (value !== '') parameters.set(name, value);
  }
  return Object.fromEntries(parameters);
}

/** These endpoints take forms and answer in OAuth's own error format, so they read their bodies themselves. */
export async function bodyOf({ raw }: FastifyRequest): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of raw as AsyncIterable<Buffer>) {
      bytes += chunk.length;
      if (bytes <= LARGEST_BODY_BYTES) chunks.push(chunk);
    }
  } catch {
    throw new VouchError('invalid_request', 'The body was cut off.');
  }
  if (bytes > LARGEST_BODY_BYTES) throw new VouchError('too_large', 'The body is over the limit of 32 KB.');
  return Buffer.concat(chunks).toString();
}
