import { describe, expect, it } from 'vitest';
import * as contracts from '#contracts';
import { openApiDocument } from './document.js';
import { EXAMPLES } from './examples.js';
import { restRoutes } from './routes.js';

const document = openApiDocument();
const PATH_VALUES = { id: EXAMPLES.Memory.id, person_id: EXAMPLES.Person.id, slug: 'general' };

describe('the OpenAPI document', () => {
  it('has a route for every call that a caller or the operator can make', () => {
    const routed = restRoutes().map(({ call }) => call);
    const unrouted = Object.values(contracts).filter(
      (call) => ['caller', 'operator'].includes(call.auth) && !routed.includes(call),
    );
    expect(new Set(unrouted)).toEqual(new Set([contracts.watchEvents, contracts.recordConsent]));
  });

  it('has an example that its call accepts for every JSON body', () => {
    const withBodies = restRoutes().filter(
      ({ path, method }) => document.paths[path][method].requestBody?.content['application/json'],
    );
    expect(withBodies.length).toBeGreaterThan(15);
    for (const { id, path, call, example, item } of withBodies) {
      const inPath = Object.entries(PATH_VALUES).filter(([name]) => path.includes(`{${name}}`));
      expect(example, id).toBeDefined();
      expect(call.input.safeParse({ ...example, ...Object.fromEntries(inPath) }).error, id).toBeUndefined();
      if (item) expect(item.safeParse(example.items[0]).error, id).toBeUndefined();
    }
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
