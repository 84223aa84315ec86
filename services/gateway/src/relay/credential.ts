import type { FastifyRequest } from 'fastify';
import { VouchError } from '#contracts';

const BEARER = /^Bearer +([\x21-\x7e]{1,4096}) *$/i;
const IDEMPOTENCY_KEY = /^[\x20-\x7e]{1,255}$/;

/** The token in an HTTP `Authorization` header, or in the gRPC metadata of that name. */
export function bearerToken(authorization: unknown): string {
  const token = typeof authorization === 'string' ? BEARER.exec(authorization)?.[1] : undefined;
  if (token) return token;
  throw new VouchError(
    'unauthenticated',
    'Send a key or a sign-in token as "Authorization: Bearer <token>".',
  );
}

export const credentialOf = (request: FastifyRequest): string => bearerToken(request.headers.authorization);

export function idempotencyKey(header: unknown): string | undefined {
  if (header === undefined) return undefined;
  if (typeof header === 'string' && IDEMPOTENCY_KEY.test(header)) return header;
  throw new VouchError('invalid_request', 'Idempotency-Key: must be 1 to 255 printable ASCII characters.');
}
