import { VouchError } from './error.js';
import type { Outgoing } from './transport.js';

/** A request with no input yet. The `{parameters}` of its path are fields of the input. */
export type Route = Omit<Outgoing, 'body' | 'contentType'>;

/** A list becomes a repeated name. */
export const pairsOf = (fields: object): [string, string][] =>
  Object.entries(fields).flatMap(([name, value]) =>
    [value ?? []].flat().map((one): [string, string] => [name, String(one)]),
  );

export function requestFor(route: Route, input: object): Outgoing {
  const fields = new Map<string, unknown>(Object.entries(input));
  const path = route.path.replace(/\{(\w+)\}/g, (_match, name: string) => {
    const value = String(fields.get(name) ?? '');
    fields.delete(name);
    // These would name another route.
    if (['', '.', '..'].includes(value)) throw new VouchError('invalid_request', `${name}: is required.`);
    return encodeURIComponent(value.toWellFormed());
  });
  const rest = Object.fromEntries(fields);
  if (route.method === 'GET') {
    const query = String(new URLSearchParams(pairsOf(rest)));
    return { ...route, path: query ? `${path}?${query}` : path };
  }
  const json = { body: JSON.stringify(rest), contentType: 'application/json' };
  return { ...route, path, ...(fields.size > 0 && json) };
}
