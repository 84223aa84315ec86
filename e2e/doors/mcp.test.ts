import { request } from 'node:http';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { connectMcp, REVISIONS } from '../../testing/doors/mcp-client.js';
import { newWorkspace, stack } from '../../testing/e2e/index.js';

let owner, key, memories;
beforeAll(async () => {
  owner = await newWorkspace();
  await owner.addScope('northwind');
  key = await owner.issueKey({ trusted: true });
  const { items } = await owner.ok.post('/memories/batch', {
    items: [
      { content: 'The launch is in Lisbon.', scope: 'general', type: 'decision', tags: ['launch'] },
      { content: 'Ana will book the venue.', scope: 'northwind', type: 'commitment' },
    ],
  });
  memories = items.map(({ memory }) => memory);
});

async function tools(revision = undefined) {
  const client = await connectMcp(stack.url, key.secret, revision);
  onTestFinished(() => client.close());
  // Once it has the list, the client checks each result against its tool's output schema.
  const listed = (await client.listTools()).tools;
  const call = async (name, fields) =>
    JSON.parse((await client.callTool({ name, arguments: fields })).content[0].text);
  return { client, listed, call };
}

/** Through node:http, because `fetch` does not let a caller set Host. */
const post = (headers, message = { method: 'tools/list' }, method = 'POST') =>
  new Promise((resolve, reject) => {
    const sent = { authorization: `Bearer ${key.secret}`, 'content-type': 'application/json', ...headers };
    request(`${stack.url}/mcp`, { method, headers: sent }, (response) => resolve(response.resume()))
      .on('error', reject)
      .end(method === 'POST' ? JSON.stringify({ jsonrpc: '2.0', id: 1, ...message }) : undefined);
  });

describe('the tools', () => {
  it.each(REVISIONS)('P3 are these under revision %s, and none reviews', async (revision) => {
    const { client, listed } = await tools(revision);
    expect(client.getNegotiatedProtocolVersion()).toBe(revision);
    expect(
      listed
        .map(({ name }) => name)
        .sort()
        .join(' '),
    ).toBe(
      'client_handoff complete_commitment fetch get_context hide_memory ingest_transcript list_memory_candidates ' +
        'meeting_brief remember search search_memories store_memory submit_memory_candidate submit_memory_candidates ' +
        'switch_client',
    );
  });

  it('take lists, numbers and booleans as strings, and nulls for what is not given', async () => {
    const { call } = await tools();
    const found = async (fields) =>
      (await call('search_memories', fields)).items.map(({ memory }) => memory.id);
    const asStrings = {
      scopes: '["general", "northwind"]',
      types: '["commitment"]',
      limit: '5',
      rerank: 'false',
    };
    expect(await found({ ...asStrings, query: null })).toEqual([memories[1].id]);
    expect(await found({ tags: 'launch' })).toEqual([memories[0].id]);

    const { candidate } = await call('submit_memory_candidate', {
      content: 'Bo likes tea.',
      evidence: '["Tea!", "Green."]',
    });
    const { evidence } = await owner.ok.get(`/memory-candidates/${candidate.id}`);
    expect(evidence).toEqual([{ quote: 'Tea!' }, { quote: 'Green.' }]);
  });

  it('P1 propose several memories at once, of which a bad one fails alone', async () => {
    const { call } = await tools();
    const fix = { content: 'Retries caused the double charge.', type: 'lesson', evidence: 'That fixed it.' };
    const { items } = await call('submit_memory_candidates', {
      items: [
        { ...fix, scope: null },
        { content: 'Cy likes jam.', type: 'event' },
        { content: 'Di likes figs.', scope: 'nowhere' },
        'Ed likes rye.',
      ],
    });
    expect(items).toMatchObject([
      { status: 'pending_review', candidate: { content: fix.content } },
      { code: 'invalid_request', detail: expect.stringContaining('type') },
      { detail: expect.stringContaining('scope') },
      { status: 'pending_review' },
    ]);
    expect((await owner.ok.get(`/memory-candidates/${items[0].candidate.id}`)).evidence).toEqual([
      { quote: fix.evidence },
    ]);
    expect((await call('submit_memory_candidates', { items: Array(21).fill(fix) })).code).toBe(
      'invalid_request',
    );
  });

  it('propose each item once under one Idempotency-Key', async () => {
    const contents = ['Flo sails on Sundays.', 'Gus repairs clocks.'];
    const params = {
      name: 'submit_memory_candidates',
      arguments: { items: contents.map((content) => ({ content })) },
    };
    const send = () => post({ 'idempotency-key': 'wrap-up' }, { method: 'tools/call', params });
    await send();
    await send();
    const proposed = (await owner.all('/memory-candidates')).map(({ content }) => content);
    expect(proposed.filter((content) => contents.includes(content)).sort()).toEqual(contents);
  });

  it.each(REVISIONS)(
    'come with instructions to propose, and the prompt wrap_up, under revision %s',
    async (revision) => {
      const { client } = await tools(revision);
      expect(client.getInstructions()).toMatch(/After a fix.*decision.*submit_memory_candidates/);
      expect((await client.listPrompts()).prompts).toMatchObject([{ name: 'wrap_up' }]);
      const { messages } = await client.getPrompt({ name: 'wrap_up' });
      expect(messages[0].content.text).toContain('submit_memory_candidates');
    },
  );

  it('A7 refuse what they do not know, and say what to do', async () => {
    const { call } = await tools();
    const refusal = (cause) => ({ code: 'invalid_request', detail: expect.stringContaining(cause) });
    expect(await call('search_memories', { author: 'Ana' })).toEqual(refusal('author: unknown field'));
    expect(await call('search_memories', { tags: '["launch"' })).toEqual(refusal('tags: '));
    expect(await call('meeting_brief', {})).toEqual(refusal('switch_client'));
    expect(await call('complete_commitment', {})).toEqual(refusal('query: is required'));
    await expect(call('approve', {})).rejects.toThrow('no such tool');
  });

  it('A8 list, switch and leave clients', async () => {
    const { call } = await tools();
    expect(await call('switch_client')).toMatchObject({
      active_client: null,
      clients: [{ slug: 'northwind' }],
    });
    await call('switch_client', { active_client: 'northwind' });
    expect((await call('meeting_brief', {})).markdown).toContain('book the venue');
    await owner.ok.post('/scopes', { slug: 'cafe', name: 'Café Nord', kind: 'client' });
    const byName = () => call('switch_client', { active_client: 'café nord' });
    expect((await byName()).active_client).toBe('cafe');
    await owner.ok.post('/scopes', { slug: 'cafe-2', name: 'Café Nord', kind: 'client' });
    expect((await byName()).detail).toContain('several clients');
    expect((await call('switch_client', { active_client: 'Nobody Ltd' })).code).toBe('not_found');
    expect((await call('switch_client', { active_client: '' })).active_client).toBeNull();
  });

  it('C4 pass the wording of a note on, and complete a commitment by its id', async () => {
    const { call } = await tools();
    const { memory } = await call('remember', {
      content: 'Store as a commitment: Bo will order the badges.',
    });
    expect(memory).toMatchObject({ type: 'commitment', content: 'Bo will order the badges.' });
    expect((await call('complete_commitment', { id: memory.id })).status).toBe('completed');
  });

  it('T1 store dates and what is superseded, and show what a proposal replaces', async () => {
    const { call } = await tools();
    const store = async (content, fields) => (await call('store_memory', { content, ...fields })).memory;
    const dates = { due_at: '2099-01-05T00:00:00.000Z', expires_at: '2099-02-01T00:00:00.000Z' };
    const first = await store('The stand costs $900.');
    const second = await store('The stand costs $950.', { ...dates, supersedes: [first.id] });
    expect(second).toMatchObject({
      ...dates,
      supersedes: [first.id],
      superseded_by: null,
      valid_until: null,
    });

    const { candidate } = await call('submit_memory_candidate', {
      content: 'The stand costs $990.',
      ...dates,
    });
    await owner.idle();
    const { items } = await call('list_memory_candidates', {});
    expect(items[0]).toMatchObject({ id: candidate.id, ...dates, replaces: [{ memory_id: second.id }] });
  });

  it('M2 give connectors links to search and fetch, until the memory is hidden', async () => {
    const { call } = await tools();
    const [{ id, content, summary }] = memories;
    const link = { id, title: summary, url: `${stack.url}/memories/${id}` };
    expect(await call('search', { query: 'launch in Lisbon' })).toEqual({ results: [link] });
    expect(await call('fetch', { id })).toMatchObject({
      ...link,
      text: content,
      metadata: { scope: 'general' },
    });
    await call('hide_memory', { id });
    expect((await call('fetch', { id })).code).toBe('not_found');
  });
});

describe('the endpoint', () => {
  const search = { method: 'tools/call', params: { name: 'search', arguments: { query: 'launch' } } };

  it('answers with no session and no handshake', async () => {
    const { statusCode, headers } = await post({}, search);
    expect([statusCode, headers['mcp-session-id']]).toEqual([200, undefined]);
    expect((await post({}, { method: 'notifications/initialized', id: undefined })).statusCode).toBe(202);
    expect((await post({}, undefined, 'GET')).statusCode).toBe(405);
  });

  it("refuses no key, a wrong key and a person's sign-in, and points to the OAuth metadata", async () => {
    for (const token of ['', `${key.secret}x`, owner.token]) {
      for (const message of [undefined, search]) {
        const { statusCode, headers } = await post({ authorization: `Bearer ${token}` }, message);
        expect([statusCode, headers['www-authenticate']]).toEqual([
          401,
          `Bearer resource_metadata="${stack.url}/.well-known/oauth-protected-resource/mcp"`,
        ]);
      }
    }
  });

  it.each([
    [{ origin: 'https://other.example' }, 403],
    [{ origin: 'null' }, 403],
    [{ origin: 'http://localhost.other.example' }, 403],
    [{ host: 'other.example' }, 403],
    [{ host: 'localhost:7700', origin: 'http://localhost:6274' }, 200],
  ])('answers %o with %i', async (headers, status) => {
    expect((await post(headers)).statusCode).toBe(status);
  });
});
