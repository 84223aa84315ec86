import { randomUUID } from 'node:crypto';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { beforeAll, describe, expect, it } from 'vitest';
import { newWorkspace, stack } from '../../testing/e2e/index.js';

const MB = 1024 * 1024;
const id = randomUUID();
const typed = (type) => ({ 'content-type': type });

let owner;
beforeAll(async () => {
  owner = await newWorkspace();
});

/** For what `fetch` will not send. */
function sendRaw(head, body = '') {
  const socket = connect(Number(new URL(stack.url).port), '127.0.0.1');
  const headers = `Host: localhost\r\nConnection: close\r\nAuthorization: Bearer ${owner.token}`;
  socket.write(`${head}\r\n${headers}\r\n\r\n${body}`);
  return text(socket);
}

function formOf(...entries) {
  const form = new FormData();
  for (const [name, value] of entries) form.append(name, value);
  return form;
}

describe('bad input gets a problem document that names the cause', () => {
  const file = new File(['Ana: Hello.'], 'call.txt');
  // prettier-ignore
  it.each([
    ['broken JSON', 400, 'not valid JSON', 'POST /memories', '{"content": "x",}'],
    ['a list for a body', 400, 'JSON object', 'POST /search', '[]'],
    ['no body', 400, 'content: is required', 'POST /memories'],
    ['Latin-1', 400, 'UTF-8', 'POST /memories', Buffer.from('{"content":"café"}', 'latin1')],
    ['a form', 400, 'application/json', 'POST /search', 'query=x', typed('application/x-www-form-urlencoded')],
    ['plain text', 400, 'application/json', 'POST /search', '{}', typed('text/plain')],
    ['a long plain text', 400, 'application/json', 'POST /sources', 'x'.repeat(10 * MB), typed('text/plain')],
    ['a malformed content type', 400, 'application/json', 'POST /search', '{}', typed('json')],
    ['a compressed body', 400, 'uncompressed', 'POST /search', '{}', { 'content-encoding': 'gzip' }],
    ['deep nesting', 400, '64 levels', 'POST /sessions', '['.repeat(100_000)],
    ['deep nesting after escapes', 400, '64 levels', 'POST /sessions', String.raw`["a\\", "b\"", ` + '['.repeat(100)],
    ['brackets that are only text', 400, 'colour: unknown', 'POST /search', { colour: `\\"${'['.repeat(100)}` }],
    ['countless values', 413, '250,000', 'POST /sessions', `{"messages":[${'1,'.repeat(300_000)}1]}`],
    ['G2 a body over 20 MB', 413, '20 MB', 'POST /sources', Buffer.alloc(21 * MB, '{')],
    ['a prototype key', 400, '__proto__', 'POST /search', '{"tags":[{"\\u005f_proto__":{"a":1}}]}'],
    ['a constructor key', 400, 'constructor: unknown', 'POST /search', '{"constructor":{"prototype":{}}}'],
    ['A7 a field of trust', 400, 'workspace: unknown', 'POST /memories', { content: 'A note.', workspace: 'x' }],
    ['A7 an unknown filter', 400, 'colour: unknown', 'GET /memories?colour=red'],
    ['A7 a prototype filter', 400, '__proto__: unknown', 'GET /memories?__proto__=1'],
    ['A7 a query on a write', 400, 'scope: ', 'POST /search?scope=general', {}],
    ['A7 a query on the export', 400, 'scope: ', 'GET /export?scope=general'],
    ['a singular for a plural', 400, 'scope: unknown field; use scopes.', 'POST /search', { scope: 'general' }],
    ['a string for a list', 400, 'tags: must be a list.', 'POST /search', { tags: 'budget' }],
    ['an unknown kind', 400, 'kind: must be one of team, client, publishable.', 'POST /scopes', { slug: 'a', kind: 'x' }],
    ['too high a limit', 400, 'limit: must be at most 200.', 'POST /search', { limit: 500 }],
    ['no messages', 400, 'messages: must have at least 1 item.', 'POST /sessions', { session_id: 'a', messages: [] }],
    ['a bare plus in a time', 400, '%2B', 'GET /memories?as_of=2026-03-01T09:30:00+01:00'],
    ['a repeated limit', 400, 'limit: may be given only once', 'GET /memories?limit=1&limit=2'],
    ['a limit in words', 400, 'limit: ', 'GET /memories?limit=ten'],
    ['an empty limit', 400, 'limit: ', 'GET /memories?limit='],
    ['a boolean in other words', 400, 'is_current: ', 'GET /memories?is_current=maybe'],
    ['NUL in a filter', 400, 'control characters', 'GET /memories?tag=%00'],
    ['an id in the body too', 400, 'id: belongs in the path', `PATCH /memories/${id}`, { id }],
    ['an id in the query too', 400, 'id: belongs in the path', `GET /memories/${id}?id=${id}`],
    ['a bad escape', 400, 'URL', 'GET /memories/%E0%A4%A'],
    ['an endless path parameter', 400, 'URL', `GET /memories/${'a'.repeat(2000)}`],
    ['an endless query', 413, '64 KB', `GET /memories?tag=${'a'.repeat(66_000)}`],
    ['an unknown route', 404, '/api/docs', 'POST /memoirs', '{'],
    ['a wrong method', 405, 'POST', 'GET /search'],
    ['a wrong method where an id could stand', 405, 'POST', 'PATCH /memories/batch', {}],
    ['a wrong method on an id', 405, 'GET, PATCH, DELETE', `PUT /memories/${id}`, {}],
    ['another scheme', 401, 'Bearer', 'GET /me', undefined, { authorization: 'Basic YTpi' }],
    ['a long idempotency key', 400, 'Idempotency-Key', 'POST /scopes', {}, { 'idempotency-key': 'k'.repeat(256) }],
    ['an upload elsewhere', 400, 'application/json', 'POST /memories', formOf(['content', 'A note.'])],
    ['an upload with no file', 400, 'file: is required', 'POST /sources', formOf(['kind', 'document'])],
    ['a file name in place of the file', 400, 'put @ before it', 'POST /sources', formOf(['file', 'calls/kickoff.vtt'])],
    ['two files', 400, 'one file', 'POST /sources', formOf(['file', file], ['file', file])],
    ['a file under another name', 400, 'upload: ', 'POST /sources', formOf(['upload', file])],
    ['an unknown form field', 400, 'colour: unknown', 'POST /sources', formOf(['file', file], ['colour', 'red'])],
    ['a prototype key in a form', 400, '__proto__', 'POST /sources', formOf(['file', file], ['__proto__', 'x'])],
    ['countless parts', 400, '32 parts', 'POST /sources', formOf(...Array(40).fill(['file', file]))],
    ['multipart with no boundary', 400, 'boundary', 'POST /sources', 'x', typed('multipart/form-data')],
    ['multipart cut off', 400, 'cut off', 'POST /sources', '--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\nAna', typed('multipart/form-data; boundary=b')],
  ])('%s', async (_, status, cause, route, body = undefined, headers = undefined) => {
    const answer = await owner.request(...route.split(' '), body, headers);
    expect(answer.headers.get('content-type')).toContain('application/problem+json');
    expect(answer).toMatchObject({ status, body: { status, detail: expect.stringContaining(cause) } });
    expect(Object.keys(answer.body).sort()).toEqual(['code', 'detail', 'status', 'title', 'type']);
  });

  it('G2 refuses a body by its declared size, before it has arrived', async () => {
    expect(await sendRaw(`POST /api/v1/sources HTTP/1.1\r\nContent-Length: ${500 * MB}`)).toMatch(
      /^HTTP\/1.1 413 /,
    );
  });

  it('G2 refuses a chunked body once it passes the limit', async () => {
    const body = `${(21 * MB).toString(16)}\r\n${'x'.repeat(21 * MB)}\r\n0\r\n\r\n`;
    const head =
      'POST /api/v1/sources HTTP/1.1\r\nContent-Type: application/json\r\nTransfer-Encoding: chunked';
    expect(await sendRaw(head, body)).toContain('"code":"too_large"');
  });

  it('G2 refuses a chunked upload whose parts together pass the limit', async () => {
    const part = (name) =>
      `--b\r\nContent-Disposition: form-data; name="${name}"\r\n\r\n${'x'.repeat(11 * MB)}\r\n`;
    const head =
      'POST /api/v1/sources HTTP/1.1\r\nContent-Type: multipart/form-data; boundary=b\r\nTransfer-Encoding: chunked';
    for (const form of [`${part('title')}${part('file')}--b--`, `${part('file')}${part('title')}--b--`])
      expect(await sendRaw(head, `${form.length.toString(16)}\r\n${form}\r\n0\r\n\r\n`)).toContain(
        'limit of 20 MB',
      );
  });

  it('answers what is not HTTP', async () => {
    expect(await sendRaw('GET /api/v1/a b HTTP/1.1')).toMatch(
      /^HTTP\/1.1 400 [^]*problem\+json[^]*invalid_request/,
    );
  });

  it('asks for a credential before it reads a body', async () => {
    const { status, headers } = await stack.anonymous.post('/memories', '{');
    expect([status, headers.get('www-authenticate')]).toEqual([401, 'Bearer']);
  });
});

describe('input as people really send it', () => {
  const note = (content) => JSON.stringify({ content, quick: true });

  it.each([
    ['a byte order mark', (json) => Buffer.from(`\ufeff${json}`), 'application/json'],
    ['UTF-16', (json) => Buffer.from(`\ufeff${json}`, 'utf16le'), 'application/json'],
    ['UTF-16 and no mark', (json) => Buffer.from(json, 'utf16le').swap16(), 'application/json'],
    ['a charset', (json) => json, 'Application/JSON; charset=UTF-8'],
  ])('reads JSON with %s', async (name, save, type) => {
    const content = `Zoë's café sends [{"${name}"}] 東京.`;
    const answer = await owner.post('/memories', save(note(content)), typed(type));
    expect(answer).toMatchObject({ status: 201, body: { memory: { content } } });
  });

  it('takes an empty body of any type on an action', async () => {
    const { memory } = await owner.ok.post('/memories', note('The kettle is descaled monthly.'));
    const act = async (action, ...sent) =>
      (await owner.post(`/memories/${memory.id}/${action}`, ...sent)).body.status;
    expect(await act('hide')).toBe('hidden');
    expect(await act('restore', '')).toBe('restored');
    expect(await act('hide', '', typed('application/x-www-form-urlencoded'))).toBe('hidden');
    expect(await act('restore', {})).toBe('restored');
  });

  it('gives query parameters the types of their fields', async () => {
    const items = ['2026', 'true', '["x"]'].map((tag) => ({
      content: `Filed under ${tag}.`,
      tags: [tag],
      quick: true,
    }));
    await owner.ok.post('/memories/batch', { items });
    const count = async (query) => (await owner.ok.get(`/memories?${query}`)).items.length;
    expect(await count('tag=2026')).toBe(1);
    expect(await count('tag=["x"]')).toBe(1);
    expect(await count('tag=2026&tag=true&is_current=True')).toBe(2);
    expect(await count('tag=2026&tag=true&limit=1')).toBe(1);
    expect(await count('tag=2026&is_current=false')).toBe(0);
  });

  it("passes an upload's bytes and fields on", async () => {
    const file = new File([Buffer.from('\ufeffZoë: Hello.\r\nBo: Hi.\r\n', 'utf16le')], 'réunion.txt');
    const form = formOf(
      ['file', file],
      ['kind', 'transcript'],
      ['scope', 'general'],
      ['skip_review', 'false'],
      ['title', ''],
    );
    expect(await owner.post('/sources', form)).toMatchObject({
      status: 202,
      body: { items: [{ scope: 'general', speakers: ['Zoë', 'Bo'] }] },
    });
  });

  it('M6 imports an export that was saved again, whatever its content type, and of over 20 MB', async () => {
    const [from, to] = await Promise.all([newWorkspace(), newWorkspace()]);
    await from.ok.post('/memories', { content: 'Zoë prefers 緑茶.', scope: 'general', quick: true });
    const exported = await from.get('/export');
    expect(exported.headers.get('content-type')).toContain('application/x-ndjson');

    const padding = `${' '.repeat(MB)}\n`.repeat(11);
    const saved = Buffer.from(`\ufeff${padding}oops\n${exported.body}`.replaceAll('\n', '\r\n'), 'utf16le');
    const { body } = await to.post('/import', saved, typed('no type at all'));
    expect(body).toMatchObject({ imported: 1, failed: 1, errors: [{ line: 12 }] });
    expect(await to.all('/memories')).toMatchObject([{ content: 'Zoë prefers 緑茶.' }]);
  });
});

it('serves the reference page and all that it loads itself', async () => {
  const page = await fetch(`${stack.url}/api/docs`);
  expect(page.headers.get('content-security-policy')).toContain("default-src 'self'");
  const parts = [...(await page.text()).matchAll(/(?:src|href)="(?!data:)([^"]+)"/g)].map(([, path]) => path);
  expect(parts).toHaveLength(3);
  for (const path of [...parts, '/api/v1/openapi.json', '/api/v1/asyncapi.json']) {
    const response = await fetch(stack.url + path);
    expect([path, response.status, (await response.text()).length > 0]).toEqual([path, 200, true]);
  }
});
