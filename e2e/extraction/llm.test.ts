import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { eventually, startVouch } from '../../testing/e2e/index.js';
import { completion, httpError, startScriptedLlm } from './scripted-llm.js';
import { outcomeOf, sendSession, user } from './sources.js';

const DAILY_TOKENS = 100_000;

let llm, vouch, owner;
beforeAll(async () => {
  llm = await startScriptedLlm();
  vouch = await startVouch({
    VOUCH_LLM_MODEL: 'scripted',
    OPENAI_BASE_URL: llm.url,
    VOUCH_LLM_WINDOW: '3000',
    VOUCH_LLM_DAILY_TOKENS: String(DAILY_TOKENS),
  });
  owner = await vouch.newWorkspace();
});
afterAll(async () => {
  await vouch?.dispose();
  llm?.close();
});

const memory = (quote, turn = 0) => ({
  turn,
  quote,
  content: quote,
  type: 'fact',
  confidence: 0.7,
});
const everyTurn = ({ data }) => ({
  memories: data.turns.flatMap(({ text, turn }) =>
    (text.match(/The .*? ready/g) ?? []).map((quote) => memory(quote, turn)),
  ),
});
const wellBehaved = (asked) => completion(everyTurn(asked));
const say = (marker, client = owner, fields = {}) =>
  sendSession(client, [user(`The ${marker} is ready.`)], fields);
const longTurns = (marker, count) =>
  Array.from({ length: count }, (_, turn) =>
    user(`The ${marker} ${turn} is ready. ${'It is all quite fine. '.repeat(35)}`),
  );

describe.concurrent('a source', () => {
  it('X3 X4 goes as data under a strict schema, and only grounded quotes come back', async () => {
    const requests = llm.script('anvil', () =>
      completion({ memories: [memory('the anvil is READY', 5), memory('The anvil is sold')] }),
    );
    const outcome = await outcomeOf(
      owner,
      sendSession(owner, [{ role: 'system', content: 'Be curt.' }, user('The anvil is ready.')]),
    );

    expect(outcome.candidates).toMatchObject([
      { confidence: 0.7, evidence: [{ quote: 'The anvil is ready', turn: 1 }] },
    ]);
    expect(requests[0].response_format.json_schema).toMatchObject({
      strict: true,
      schema: { additionalProperties: false, required: ['memories'] },
    });
    expect(requests[0].messages[0].content).not.toContain('anvil');
    expect(requests[0].data).toMatchObject({
      date: 'Wednesday 2024-05-15',
      turns: [{ speaker: 'Olive Owner' }],
    });
    expect(JSON.stringify(requests)).not.toContain('curt');
  });

  it('X6 is read through prose round the JSON', async () => {
    llm.script('bellows', (asked) =>
      completion(`Certainly!\n\`\`\`json\n${JSON.stringify(everyTurn(asked))}\n\`\`\`\nMore?`),
    );
    expect((await outcomeOf(owner, say('bellows'))).proposed).toBe(1);
  });

  it('X2 X6 is read in windows, and a failed one does not repeat those before it', async () => {
    const requests = llm.script('chisel', (asked, number) =>
      number === 2 ? completion('{"memo') : wellBehaved(asked),
    );
    expect(await outcomeOf(owner, sendSession(owner, longTurns('chisel', 24)))).toMatchObject({
      proposed: 20,
      cut: 4,
    });
    expect(requests.filter(({ data }) => data.turns[0].turn === 0)).toHaveLength(1);
  });

  it('X6 loses no fact to a cut-off reply, but is read again in smaller parts', async () => {
    llm.script('dowel', (asked) =>
      JSON.stringify(asked.data.turns).length > 1_500
        ? completion('{"memories": [', { finish_reason: 'length' })
        : wellBehaved(asked),
    );
    expect((await outcomeOf(owner, sendSession(owner, longTurns('dowel', 3)))).proposed).toBe(3);
  });

  it.each([
    ['easel', completion('', { refusal: 'I will not read about the easel.' }), 'refused to read'],
    ['funnel', completion({ memories: [] }, { finish_reason: 'content_filter' }), 'refused to read'],
    ['gimlet', completion({ memories: [] }, { finish_reason: 'length' }), 'cut off'],
    ['hammer', completion('There is a hammer, but nothing to remember.'), 'not the JSON'],
    ['ingot', httpError(401, 'Bad key for ingot.'), 'OPENAI_API_KEY'],
  ])(
    'X6 about the %s is retried, fails without its text, and can be replayed',
    async (marker, reply, reason) => {
      const requests = llm.script(marker, () => reply);
      const failed = await outcomeOf(owner, say(marker), 'failed');
      expect(requests.length).toBeGreaterThan(1);
      expect(failed.error).toContain(reason);
      expect(failed.error + vouch.log()).not.toContain(marker);

      llm.script(marker, wellBehaved);
      const letter = await eventually(async () =>
        (await vouch.operator.all('/dead-letters')).find(({ target_id }) => target_id === failed.id),
      );
      await vouch.operator.ok.post(`/dead-letters/${letter.id}/replay`);
      expect(await outcomeOf(owner, failed)).toMatchObject({ proposed: 1, error: null });
    },
  );
});

it('M6 a subject erased while its source is being read does not come back', async () => {
  let release;
  const erased = new Promise((resolve) => (release = resolve));
  const requests = llm.script('jigsaw', (asked) => erased.then(() => wellBehaved(asked)));
  const { id } = await say('jigsaw', owner, { subject: 'leaver' });
  await eventually(() => requests.length > 0);
  await owner.ok.post('/erasures', { subject: 'leaver' });
  release();
  await owner.idle();

  expect(await owner.all(`/memory-candidates?source_id=${id}`)).toEqual([]);
  expect(await vouch.sql('select from extraction.extractions where source_id = $1', [id])).toEqual([]);
});

it('X6 a 429 and a 503 are waited out, and show as degraded', async ({ onTestFinished }) => {
  let isBack = false;
  onTestFinished(() => void (isBack = true));
  llm.script('kiln', (asked, number) =>
    isBack ? wellBehaved(asked) : httpError(number === 1 ? 429 : 503, 'Busy.', { 'retry-after': '0.1' }),
  );
  const source = await say('kiln');
  expect(await owner.idle()).toMatchObject({ blocked: 1, failed: 0, services: { extraction: 'degraded' } });

  isBack = true;
  expect((await outcomeOf(owner, source)).proposed).toBe(1);
  expect((await owner.ok.get('/status')).services.extraction).toBe('up');
});

describe('a note', () => {
  const store = (content, subject, fields) => owner.ok.post('/memories', { content, subject, ...fields });

  it('C1 is classified and summarised by the LLM', async () => {
    llm.script('lathe', () =>
      completion({ items: [{ index: 0, type: 'lesson', summary: 'The lathe is old.' }] }),
    );
    expect((await store('The lathe is very old indeed. '.repeat(8), 'lathe')).memory).toMatchObject({
      type: 'lesson',
      summary: 'The lathe is old.',
    });
  });

  it.concurrent.each([
    ['mallet', () => completion('', { refusal: 'No.' })],
    ['nozzle', () => completion({ items: [{ index: 9, type: 'lesson', summary: '' }] })],
    ['oilcan', () => new Promise(() => undefined)],
  ])(
    'C1 C8 about the %s is classified locally when the LLM gives no usable answer',
    async (marker, answer) => {
      const requests = llm.script(marker, answer);
      expect((await store(`Ines prefers the small ${marker}.`, marker)).memory).toMatchObject({
        type: 'preference',
        confidence: 1,
      });
      expect(requests).toHaveLength(1);
    },
  );

  it("C6 merges on the LLM's word, but never over a changed number", async () => {
    llm.script('pliers', ({ data }) =>
      completion({ items: data.items.map(({ index }) => ({ index, relation: 'duplicate' })) }),
    );
    const typed = { type: 'fact' };
    await store('The red pliers cost $5 at the market.', 'pliers', typed);
    expect((await store('The blue pliers cost $5 at the market.', 'pliers', typed)).status).toBe('updated');
    expect((await store('The blue pliers cost $6 at the market.', 'pliers', typed)).status).toBe('created');
  });

  it('C6 does not drift by small steps, also when the memory is tagged in between', async () => {
    const colours = ['red', 'orange', 'yellow'];
    const placeOf = (text) => colours.findIndex((colour) => text.includes(colour));
    llm.script('pulley', ({ data }) =>
      completion({
        items: data.items.map(({ index, earlier, later }) => ({
          index,
          relation: placeOf(later) - placeOf(earlier) === 1 ? 'duplicate' : 'distinct',
        })),
      }),
    );
    const statuses = [];
    for (const colour of colours) {
      const { status, memory } = await store(`The ${colour} pulley hangs in the old barn.`, 'pulley', {
        type: 'fact',
      });
      await owner.ok.patch(`/memories/${memory.id}`, { tags: [colour] });
      statuses.push(status);
    }
    expect(statuses).toEqual(['created', 'updated', 'created']);
  });

  it("M3 opens a conflict on the LLM's word, and on the local judge's when it fails", async () => {
    llm.script('quern', () => completion({ items: [{ index: 0, relation: 'contradiction' }] }));
    llm.script('rasp', () => completion('Hard to say.'));
    const notes = ['Ines likes the quern.', 'Karl likes the quern.', 'The rasp is $5.', 'The rasp is $6.'];
    const stored = [];
    for (const content of notes) {
      stored.push(await store(content, content.match(/quern|rasp/)[0], { type: 'fact' }));
      // Otherwise both pairs may be judged in one request.
      await owner.idle();
    }
    for (const { memory } of stored)
      expect((await owner.ok.get(`/memories/${memory.id}`)).conflicts).toHaveLength(1);
  });
});

it('G2 a workspace that has spent its tokens is refused sources, and its notes are read locally', async () => {
  const spender = await vouch.newWorkspace();
  const requests = llm.script('spanner', (asked) => completion(everyTurn(asked), { tokens: DAILY_TOKENS }));
  await outcomeOf(spender, say('spanner', spender));

  const refused = await spender.post('/sessions', {
    session_id: 'more',
    messages: [user('One more spanner.')],
  });
  expect(refused.body.code).toBe('quota_exceeded');
  expect(await spender.ok.get('/status')).toMatchObject({ extractor: 'local', llm: { model: 'scripted' } });
  expect((await spender.ok.post('/memories', { content: 'Ines prefers a spanner.' })).memory.type).toBe(
    'preference',
  );
  expect(requests).toHaveLength(1);
  llm.script('trowel', wellBehaved);
  expect((await outcomeOf(owner, say('trowel'))).proposed).toBe(1);
});

// Last, because the service remembers what the server can do.
it('X6 a server without structured output is asked in plainer ways, once', async () => {
  const requests = llm.script('vice', (asked) =>
    asked.response_format ? httpError(400, 'response_format is not supported') : wellBehaved(asked),
  );
  expect((await outcomeOf(owner, say('vice'))).proposed).toBe(1);
  expect((await outcomeOf(owner, say('second vice'))).proposed).toBe(1);
  expect(requests.map(({ response_format }) => response_format?.type)).toEqual([
    'json_schema',
    'json_object',
    undefined,
    undefined,
  ]);
});
