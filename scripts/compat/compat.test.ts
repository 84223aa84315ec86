import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { root } from '../install.js';
import { asyncApiBreaks, openApiBreaks, toolBreaks } from './document-breaks.js';
import { protoBreaks } from './proto-breaks.js';

/** The breaks that a change to a copy of a baseline makes. */
const breaksOf = (file, compare) => (change) => {
  const baseline = JSON.parse(readFileSync(join(root, 'compat', file), 'utf8'));
  const changed = structuredClone(baseline);
  change(changed);
  return compare(baseline, changed).join('\n');
};

describe('the OpenAPI document', () => {
  const breaks = breaksOf('openapi.json', openApiBreaks);
  const search = (api) => api.paths['/api/v1/search'].post;
  const body = (api) => search(api).requestBody.content['application/json'].schema;
  const fields = (api) => body(api).properties;
  const memory = (api) => api.components.schemas.Memory;
  const listing = (api) => api.paths['/api/v1/memories'].get;

  it.each([
    ['a route', (api) => (api.paths['/api/v1/new'] = { post: search(api) })],
    ['an optional field', (api) => (fields(api).language = { type: 'string' })],
    ['a filter', (api) => listing(api).parameters.push({ name: 'x', in: 'query', schema: {} })],
    ['a field of an answer', (api) => (memory(api).properties.language = { type: 'string' })],
    ['an enum value', (api) => memory(api).properties.type.enum.push('risk')],
    ['a wider limit', (api) => (fields(api).limit.maximum = 500)],
    [
      'another type for an input',
      (api) => (fields(api).subject = { anyOf: [fields(api).subject, { type: 'null' }] }),
    ],
  ])('may gain %s', (_, change) => expect(breaks(change)).toBe(''));

  it.each([
    ['POST /api/v1/search: was removed', (api) => delete api.paths['/api/v1/search'].post],
    ['200: was removed', (api) => delete search(api).responses[200]],
    ['security: changed', (api) => (search(api).security = [{ operator: [] }])],
    ['tags: was removed', (api) => delete fields(api).tags],
    ['query: is now required', (api) => body(api).required.push('query')],
    ['limit: maximum was lowered', (api) => (fields(api).limit.maximum = 100)],
    ['rerank: the default changed', (api) => (fields(api).rerank.default = false)],
    ['subject: pattern changed', (api) => (fields(api).subject.pattern = '^a$')],
    ['types[]: the value task was removed', (api) => fields(api).types.items.enum.pop()],
    ['query.scope: was removed', (api) => listing(api).parameters.shift()],
    ['memory.summary: was removed', (api) => delete memory(api).properties.summary],
    ['memory.id: may now be absent', (api) => memory(api).required.shift()],
    ['version: was integer, is string', (api) => (memory(api).properties.version.type = 'string')],
    ['content: may now be null', (api) => (memory(api).properties.content.type = ['string', 'null'])],
  ])('breaks with "%s"', (message, change) => expect(breaks(change)).toContain(message));
});

describe('the MCP tools', () => {
  const breaks = breaksOf('mcp-tools.json', toolBreaks);
  const named = (tools, name) => tools.find((tool) => tool.name === name);

  it('may gain a tool and change their descriptions', () => {
    expect(breaks((tools) => tools.push({ ...tools[0], name: 'another' }))).toBe('');
    expect(breaks((tools) => (tools[0].description = 'Other words.'))).toBe('');
  });

  it.each([
    ['fetch: was removed', (tools) => (named(tools, 'fetch').name = 'read')],
    ['arguments.scope: was removed', (tools) => delete named(tools, 'remember').inputSchema.properties.scope],
    ['result.url: was removed', (tools) => delete named(tools, 'fetch').outputSchema.properties.url],
  ])('break with "%s"', (message, change) => expect(breaks(change)).toContain(message));
});

describe('the events', () => {
  const breaks = breaksOf('asyncapi.json', asyncApiBreaks);
  const data = (api, name) => api.channels[name].messages.event.payload.properties.data;

  it('may gain a field', () => {
    expect(breaks((api) => (data(api, 'memory.approved').properties.tier = { type: 'string' }))).toBe('');
  });

  it.each([
    ['memory.hidden subject: changed', (api) => (api.channels['memory.hidden'].address = 'elsewhere')],
    ['data.version: was removed', (api) => delete data(api, 'memory.approved').properties.version],
    ['data.scope: is now required', (api) => data(api, 'session.ended').required.push('scope')],
  ])('break with "%s"', (message, change) => expect(breaks(change)).toContain(message));
});

it('proto/ may gain a field, and breaks when one changes its number', () => {
  const folder = mkdtempSync(join(tmpdir(), 'vouch-proto-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync(join(root, 'proto'), folder, { recursive: true });
  const file = join(folder, 'vouch/v1/common.proto');
  const edit = (from, to) => writeFileSync(file, readFileSync(file, 'utf8').replace(from, to));

  edit('string name = 2;', 'string name = 2; string nickname = 90;');
  expect(protoBreaks('compat/proto.binpb', folder)).toEqual([]);
  edit('string name = 2;', 'string name = 91;');
  expect(protoBreaks('compat/proto.binpb', folder)).toEqual([expect.stringContaining('"name"')]);
});
