import { beforeAll, describe, expect, it } from 'vitest';
import { eventually, newWorkspace, type Workspace } from '../../testing/e2e/index.js';
import { BUDGET, contentsOf, daysAgo, EMAILS, found, OUTAGE, store } from './recall.js';

const CHINESE = '客户希望下周一开会讨论预算。';
const JAPANESE = '田中さんは東京オフィスで働いています。';

let owner: Workspace;
let scopes = 0;

/** Stores notes in a scope of their own, and gives the part of a request that names it. */
async function scopeWith(notes: (string | object)[], shared = {}) {
  const { slug } = await owner.addScope(`client-${++scopes}`);
  await store(owner, notes, { scope: slug, ...shared });
  return { scopes: [slug] };
}

beforeAll(async () => {
  owner = await newWorkspace();
  await store(owner, [BUDGET, EMAILS, OUTAGE]);
  await owner.idle();
});

describe.each([true, false])('search with rerank %s', (rerank) => {
  it('R1 finds a note by its meaning, and only that note', async () => {
    const answer = await owner.ok.post('/search', { query: 'marketing spend', rerank });
    expect(contentsOf(answer)).toEqual([BUDGET]);
    expect(answer).toMatchObject({ degraded: false, withheld: 0, next_cursor: null });
  });

  it('R2 returns nothing for an unrelated query', async () => {
    for (const query of ['zebra migration patterns', 'How do I prune an apple tree?', 'ENG-4321', '?!']) {
      expect(await found(owner, { query, rerank }), query).toEqual([]);
    }
  });
});

describe('search', () => {
  it('R1 finds names, ticket numbers, tags, and Chinese and Japanese words exactly', async () => {
    const [name, other] = ['Zoë Kowalczyk signs the contracts.', 'ENG-1243 is about a slow export.'];
    const tagged = { content: 'Ask for a second quote.', tags: ['procurement'] };
    const where = await scopeWith([OUTAGE, other, name, tagged, CHINESE, '她养了一只猫。', JAPANESE]);
    await owner.idle();
    for (const [query, ...notes] of [
      ['eng-1234', OUTAGE],
      ['zoe', name],
      ['procurement', tagged.content],
      ['预算', CHINESE],
      ['客户什么时候开会？', CHINESE],
      ['東京', JAPANESE],
      ['火星上有水吗'],
    ]) {
      expect(await found(owner, { ...where, query }), query).toEqual(notes);
    }
  });

  it('R1 applies each filter before the cut, by meaning, by words and in a list', async () => {
    const wanted = {
      content: 'We agreed to look at the ad budget again after the trade fair.',
      type: 'decision',
      tags: ['Fair'],
      occurred_at: '2024-03-10T00:00:00Z',
    };
    const nearer = Array.from({ length: 50 }, (_, n) => `Ad budget ${n}`);
    const where = await scopeWith([wanted, ...nearer]);
    await owner.idle();
    for (const filter of [
      { types: ['decision', 'lesson'] },
      { tags: ['Fair', 'other'] },
      { since: '2024-03-10', until: '2024-03-10' },
    ]) {
      for (const query of ['spending on advertising', 'ad budget', undefined]) {
        expect(await found(owner, { ...where, ...filter, query, limit: 1 })).toEqual([wanted.content]);
      }
    }
    expect(await found(owner, { ...where, types: ['decision'], since: '2024-03-11' })).toEqual([]);
  });

  it('R1 honours every filter over MCP as over REST', async () => {
    const wanted = {
      content: 'Invoice A',
      subject: 'ann',
      type: 'decision',
      tags: ['paid'],
      occurred_at: '2024-03-10',
    };
    const misses = [
      { subject: 'bo' },
      { type: 'fact' },
      { tags: [] },
      { occurred_at: '2024-02-01' },
      { occurred_at: '2024-05-01' },
    ];
    const where = await scopeWith([
      wanted,
      ...misses.map((miss, n) => ({ ...wanted, content: `Invoice ${n}`, ...miss })),
    ]);
    const filters = {
      subject: 'ann',
      types: ['decision'],
      tags: ['paid'],
      since: '2024-03-01',
      until: '2024-04-01',
    };
    const request = { query: 'invoice', ...where, ...filters };
    const key = await owner.issueKey();

    const response = await fetch(`${key.url}/mcp`, {
      method: 'POST',
      headers: {
        authorization: `Bearer ${key.secret}`,
        accept: 'application/json, text/event-stream',
        'content-type': 'application/json',
      },
      body: JSON.stringify({
        jsonrpc: '2.0',
        id: 1,
        method: 'tools/call',
        params: { name: 'search_memories', arguments: request },
      }),
    });
    expect([...new Set((await response.text()).match(/Invoice \w/g))]).toEqual([wanted.content]);
    expect(await found(key, request)).toEqual([wanted.content]);
  });

  it('R1 lists newest first when there is no query', async () => {
    const where = await scopeWith(
      [30, 1, 9].map((days) => ({ content: `${days} days old`, occurred_at: daysAgo(days) })),
    );
    expect(await found(owner, { ...where, query: ' ' })).toEqual(['1 days old', '9 days old', '30 days old']);
  });

  it.each(['invoice', undefined])(
    'R1 pages through %s without repeats or gaps, with writes between',
    async (query) => {
      const notes = Array.from({ length: 23 }, (_, n) => `Invoice ${n} was paid.`);
      const where = await scopeWith(notes, { occurred_at: daysAgo(400) });
      const served = [];
      let cursor;
      do {
        const page = await owner.ok.post('/search', { ...where, query, limit: 6, cursor });
        served.push(...contentsOf(page));
        cursor = page.next_cursor;
        await store(owner, [`Invoice ${served.length}`], { scope: where.scopes[0] });
      } while (cursor);
      expect(new Set(served).size).toBe(served.length);
      expect(served).toEqual(expect.arrayContaining(notes));
    },
  );

  it('R3 breaks a near-tie by recency, and keeps an old good match above a new poor one', async () => {
    const notes = [
      { content: 'The spring newsletter had a good open rate.', occurred_at: daysAgo(7) },
      { content: 'The autumn newsletter had a good open rate.', occurred_at: daysAgo(182) },
      { content: 'We might start a second newsletter.' },
    ];
    const where = await scopeWith(notes);
    await owner.idle();
    for (const rerank of [true, false]) {
      const contents = await found(owner, { ...where, query: 'newsletter open rate', rerank });
      expect(contents).toEqual(notes.map(({ content }) => content));
    }
  });

  it('R2 reaches a reply through its conversation, but not a note through its session', async () => {
    const query = 'Which venue did Bo book for the offsite?';
    const turns = ['Ann: Which venue did you book for the offsite?', 'Bo: The Old Mill.'];
    const notes = ['Bo will book a venue for the offsite.', EMAILS, OUTAGE];
    const talk = await scopeWith(turns, { session_id: 'one' });
    const meeting = await scopeWith(notes, { session_id: 'one' });
    await owner.idle();
    expect((await found(owner, { ...talk, query })).sort()).toEqual(turns);
    expect(await found(owner, { ...meeting, query })).toEqual([notes[0]]);
  });

  it('M2 drops a hidden or erased memory at once, and finds a restored or reworded one by meaning', async () => {
    const { slug } = await owner.addScope('changing');
    const [{ id }] = await store(owner, [BUDGET], { scope: slug });
    const find = (query: string) => found(owner, { query, scopes: [slug] });
    await owner.idle();

    await owner.ok.post(`/memories/${id}/hide`);
    expect([await find('marketing spend'), await find('ad budget'), await find('')]).toEqual([[], [], []]);
    await owner.ok.post(`/memories/${id}/restore`);
    await eventually(async () => expect(await find('marketing spend')).toEqual([BUDGET]));

    await owner.ok.patch(`/memories/${id}`, { content: 'The client is allergic to peanuts.' });
    await owner.idle();
    expect(await find('marketing spend')).toEqual([]);
    expect(await find('food intolerance')).toHaveLength(1);

    await owner.ok.delete(`/memories/${id}`);
    expect([await find('food intolerance'), await find('peanuts')]).toEqual([[], []]);
  });

  it('names what is wrong with a request, and takes any text as a query', async () => {
    const { next_cursor: ofList } = await owner.ok.post('/search', { limit: 1 });
    for (const [field, request] of [
      ['cursor', { query: 'budget', cursor: ofList }],
      ['cursor', { cursor: 'nonsense' }],
      ['since', { since: '2026-02-01', until: '2026-01-01' }],
      ['limit', { limit: 0 }],
    ] as const) {
      const { status, body } = await owner.post('/search', request);
      expect([status, body.detail]).toEqual([400, expect.stringContaining(field)]);
    }
    for (const query of [
      `'; {"a",\\} %_`,
      '\u0000\ud800',
      'budget '.repeat(1400),
      '900000 years ago',
      '9000 years ago',
    ]) {
      expect((await owner.post('/search', { query, until: '9999-12-31T23:59:59.999Z' })).status, query).toBe(
        200,
      );
    }
  });
});
