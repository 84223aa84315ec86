import { describe, expect, it } from 'vitest';
import * as contracts from '#contracts';
import { API_ROOT, ROUTES } from '../relay/routes.js';
import { openApiDocument } from './document.js';
import { EXAMPLES } from './examples.js';

const document = openApiDocument();
const PATH_VALUES = { id: EXAMPLES.Memory.id, person_id: EXAMPLES.Person.id, slug: 'general' };

describe('the OpenAPI document', () => {
  it('has a route for every call that a caller or the operator can make', () => {
    const routed = ROUTES.map(({ call }) => call);
    const unrouted = Object.values(contracts).filter(
      (call) => ['caller', 'operator'].includes(call.auth) && !routed.includes(call),
    );
    expect(new Set(unrouted)).toEqual(
      new Set([contracts.watchEvents, contracts.searchWhere, contracts.listWhere, contracts.recordConsent]),
    );
  });

  it('has an example that its call accepts for every JSON body', () => {
    const withBodies = ROUTES.filter(
      ({ path, method }) =>
        document.paths[API_ROOT + path][method.toLowerCase()].requestBody?.content['application/json'],
    );
    expect(withBodies.length).toBeGreaterThan(15);
    for (const { id, path, call } of withBodies) {
      const { example, item } = call;
      const inPath = Object.entries(PATH_VALUES).filter(([name]) => path.includes(`{${name}}`));
      expect(example, id).toBeDefined();
      expect(call.input.safeParse({ ...example, ...Object.fromEntries(inPath) }).error, id).toBeUndefined();
      if (item) expect(item.safeParse(example.items[0]).error, id).toBeUndefined();
    }
  });

  it('lists several statuses for just those operations that pick one', () => {
    for (const { id, call } of ROUTES)
      expect(Object.keys(call.statuses ?? {}).length > 1, id).toBe(call.statusOf !== undefined);
  });

  it.each(Object.keys(EXAMPLES))('has a valid example of %s', (name) => {
    expect(contracts[name].parse(EXAMPLES[name])).toEqual(document.components.schemas[name].examples[0]);
  });

  it('refers only to components that it has', () => {
    const refs = [...JSON.stringify(document).matchAll(/"\$ref":"#\/components\/(\w+)\/(\w+)"/g)];
    expect(refs).toHaveLength(JSON.stringify(document).split('"$ref"').length - 1);
    expect(refs.filter(([, kind, name]) => !document.components[kind][name])).toEqual([]);
  });
});
