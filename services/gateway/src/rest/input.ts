import type { FastifyRequest } from 'fastify';
import { VouchError, type Call } from '#contracts';
import { refuseField } from '../relay/failures.js';
import { coerceFields, fieldSchema } from '../relay/input-schema.js';
import { isFields, type Fields } from '../relay/json.js';

export const isRead = ({ method }: FastifyRequest) => method === 'GET' || method === 'HEAD';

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

function bodyFields(request: FastifyRequest): Fields {
  const { body } = request;
  refuseQuery(request);
  if (body === undefined || body === null) return {};
  if (isFields(body)) return body;
  throw new VouchError('invalid_request', 'The body must be a JSON object.');
}

/** The path's parameters, with the query of a read or the body of a write. */
export function inputOf(call: Call, request: FastifyRequest): Fields {
  const path = request.params as Fields;
  const fields = isRead(request) ? queryFields(call, request.query as Fields) : bodyFields(request);
  const repeated = Object.keys(path).find((name) => Object.hasOwn(fields, name));
  if (repeated) throw refuseField(repeated, 'belongs in the path only');
  return { ...fields, ...path };
}
