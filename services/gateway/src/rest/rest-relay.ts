import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { VouchError, type Call, type CallOutput } from '#contracts';
import { bearerToken, idempotencyKey } from '../relay/credential.js';
import { coerceFields, fieldSchema } from '../relay/input-schema.js';
import { isFields, type Fields } from '../relay/json.js';
import { Relay } from '../relay/relay.js';

export const credentialOf = (request: FastifyRequest): string => bearerToken(request.headers.authorization);

const isRead = ({ method }: FastifyRequest) => method === 'GET' || method === 'HEAD';

export function refuseField(name: string, reason: string): VouchError {
  const shown = name
    .slice(0, 100)
    .toWellFormed()
    .replace(/\p{Cc}/gu, ' ');
  return new VouchError('invalid_request', `${shown}: ${reason}.`);
}

export function refuseQuery(request: FastifyRequest): void {
  const [name] = Object.keys(request.query as Fields);
  if (name !== undefined) throw refuseField(name, 'this route takes no query parameters');
}

function queryFields(call: Call, query: Fields): Fields {
  for (const [name, value] of Object.entries(query)) {
    const field = fieldSchema(call.input, name);
    if (!field) throw refuseField(name, 'unknown query parameter');
    if (field.type === 'array') query[name] = [value].flat();
    else if (Array.isArray(value)) throw refuseField(name, 'may be given only once');
  }
  return coerceFields(call.input, query);
}

function bodyFields(request: FastifyRequest, body: unknown): Fields {
  refuseQuery(request);
  if (body === undefined || body === null) return {};
  if (isFields(body)) return body;
  throw new VouchError('invalid_request', 'The body must be a JSON object.');
}

@Injectable()
export class RestRelay {
  constructor(private readonly relay: Relay) {}

  /** Asks with the path's parameters, and the query of a read or the body of a write, as the input. */
  ask<C extends Call>(call: C, request: FastifyRequest, body = request.body): Promise<CallOutput<C>> {
    const path = request.params as Fields;
    const fields = isRead(request) ? queryFields(call, request.query as Fields) : bodyFields(request, body);
    const repeated = Object.keys(path).find((name) => Object.hasOwn(fields, name));
    if (repeated) throw refuseField(repeated, 'belongs in the path only');
    return this.relay.ask(
      call,
      { ...fields, ...path },
      {
        credential: call.auth === 'none' ? undefined : credentialOf(request),
        idempotencyKey: isRead(request) ? undefined : idempotencyKey(request.headers['idempotency-key']),
      },
    );
  }
}
