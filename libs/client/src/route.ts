import { VouchError } from './error.js';
import type { Outgoing } from './transport.js';

/** A method and a path, whose `{parameters}` are fields of the input. */
export type Route = `${'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'} /${string}`;

/** A little over the server's two deadlines, so that its own answer comes first. */
const USUAL_MS = 35_000;
export const SLOW_MS = 125_000;

const POSTED_READS = ['/search', '/context'];

/** A list becomes a repeated name. */
export const pairsOf = (fields: object): [string, string][] =>
  Object.entries(fields).flatMap(([name, value]) =>
    [value ?? []].flat().map((one): [string, string] => [name, String(one)]),
  );

export function requestFor(route: Route, input: object, timeoutMs = USUAL_MS): Outgoing {
  const [method = '', template = ''] = route.split(' ');
  const fields = new Map<string, unknown>(Object.entries(input));
  const path = template.replace(/\{(\w+)\}/g, (_match, name: string) => {
    const value = String(fields.get(name) ?? '');
    fields.delete(name);
    // These would name another route.
    if (['', '.', '..'].includes(value)) throw new VouchError('invalid_request', `${name}: is required.`);
    return encodeURIComponent(value.toWellFormed());
  });
  const rest = Object.fromEntries(fields);
  if (method === 'GET') {
    const query = String(new URLSearchParams(pairsOf(rest)));
    return { method, path: query ? `${path}?${query}` : path, writes: false, timeoutMs };
  }
  const json = { body: JSON.stringify(rest), contentType: 'application/json' };
  return { method, path, ...(fields.size > 0 && json), writes: !POSTED_READS.includes(path), timeoutMs };
}
