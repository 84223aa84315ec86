import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { eventually, startVouch } from '../../testing/e2e/index.js';
import { envFor, vouch as command } from '../clients/command.js';
import { completion, httpError, startScriptedLlm } from './scripted-llm.js';
import { assistant, outcomeOf, sendSession, user } from './sources.js';

let llm, embeddings, vouch, owner;
beforeAll(async () => {
  [llm, embeddings] = await Promise.all([startScriptedLlm(), startScriptedLlm()]);
  vouch = await startVouch({
    OPENAI_BASE_URL: embeddings.url,
    OPENAI_API_KEY: 'for-embeddings',
    VOUCH_LLM_MODEL: 'scripted',
    VOUCH_LLM_BASE_URL: llm.url,
    VOUCH_LLM_API_KEY: 'for-the-llm',
    VOUCH_LLM_MAX_OUTPUT_TOKENS: '2000',
    VOUCH_LLM_TIMEOUT_SECONDS: '2',
  });
  owner = await vouch.newWorkspace();
});
afterAll(async () => {
  await vouch?.dispose();
  llm?.close();
  embeddings?.close();
});

const DECIDED = 'We decided to move the fair to Ghent.';
const FAIR = {
  turn: 0,
  quote: DECIDED,
  content: 'The fair moves to Ghent.',
  type: 'decision',
  confidence: 0.9,
};
const answer = (...memories) => completion({ memories });
const mira = (content) => user(content, { name: 'Mira' });
const never = () => new Promise(() => undefined);

/** Each case has a subject of its own, so that none repeats another's proposal. */
async function read(
  marker,
  script,
  messages = [mira(`${DECIDED} This is case ${marker}.`)],
  status = 'done',
) {
  const requests = llm.script(marker, script);
  return { requests, ...(await outcomeOf(owner, sendSession(owner, messages, { subject: marker }), status)) };
}

describe('a reply', () => {
  it('comes from the endpoint of the LLM, asked with its own key and cap', async () => {
    const { requests } = await read('ownkey', () => answer(FAIR));
    expect(requests[0]).toMatchObject({ authorization: 'Bearer for-the-llm', max_tokens: 2000 });
    expect(await owner.ok.get('/status')).toMatchObject({
      extractor: 'llm',
      llm: { model: 'scripted', problem: null },
    });
  });

  it.each([
    ['emptyafter', `${JSON.stringify({ memories: [FAIR] })}\nHad there been nothing: {"memories":[]}`],
    ['barelist', [FAIR]],
    ['badtype', { memories: [{ ...FAIR, content: 'The fair is an event.', type: 'event' }, FAIR] }],
  ])('X6 of the case %s gives its one proposal', async (marker, reply) => {
    expect((await read(marker, () => completion(reply))).contents).toEqual([FAIR.content]);
  });

  it('X3 whose quote is reworded is dropped and counted', async () => {
    const outcome = await read('paraphrase', () =>
      answer({ ...FAIR, quote: 'The fair was moved to Ghent.' }),
    );
    expect(outcome).toMatchObject({ proposed: 0, ungrounded: 1, error: null });
  });

  it.each([
    ['drift', '展会改到根特。', '展会改到根特。'],
    ['stubborn', FAIR.content, 'Mira: “我们决定把展会改到根特。”'],
  ])('X2 in another language is asked for again, in the case %s', async (marker, second, proposed) => {
    const quote = '我们决定把展会改到根特。';
    const { contents, requests } = await read(
      marker,
      (_, number) => answer({ ...FAIR, quote, content: number === 1 ? FAIR.content : second }),
      [mira(`${quote}case ${marker}`)],
    );
    expect(contents).toEqual([proposed]);
    expect(requests[1].messages[0].content).toContain('Do not translate');
  });

  it('X8 that invents a name is proposed as a quotation', async () => {
    const { candidates } = await read('invented', () =>
      answer({ ...FAIR, content: 'Tom moved the fair to Ghent.' }),
    );
    expect(candidates).toMatchObject([{ content: `Mira: “${DECIDED}”`, confidence: 0.7 }]);
  });

  it("X4 may cite an assistant's words with their confirmation, and not without", async () => {
    const advice = { turn: 1, quote: '2. Valibot, which is smaller' };
    const { candidates, ungrounded } = await read(
      'validator',
      () =>
        answer(
          {
            ...FAIR,
            turn: 2,
            quote: 'Go with 2.',
            also: [advice],
            content: 'Mira chose Valibot as the validator.',
          },
          { ...FAIR, ...advice, content: 'Valibot is smaller.' },
        ),
      [mira('Which validator?'), assistant('1. Zod\n2. Valibot, which is smaller'), mira('Go with 2.')],
    );
    expect(ungrounded).toBe(1);
    expect(candidates).toMatchObject([
      {
        content: 'Mira chose Valibot as the validator.',
        evidence: [
          { ...advice, speaker: 'assistant' },
          { turn: 2, speaker: 'Mira' },
        ],
      },
    ]);
  });

  it.each([
    ['Vertrag', '2024-05-16', '2024-05-16T23:59:59.999Z'],
    ['Entwurf', '2024-06-01', null],
  ])('T6 X8 gives the %s the due date %s only if it was said', async (marker, due, due_at) => {
    const quote = `Ich schicke dir den ${marker} bis morgen.`;
    const promise = { ...FAIR, quote, content: `Mira schickt den ${marker}.`, type: 'commitment', due };
    expect((await read(marker, () => answer(promise), [mira(quote)])).candidates).toMatchObject([
      { content: promise.content, due_at },
    ]);
  });
});

describe('a timeout', () => {
  it('X6 shrinks the window', async () => {
    const filler = 'It is all quite slowish. '.repeat(35);
    const { contents } = await read(
      'slowish',
      ({ data }) => (JSON.stringify(data.turns).length > 1_500 ? never() : answer(FAIR)),
      [mira(`${DECIDED} ${filler}`), mira(filler)],
    );
    expect(contents).toEqual([FAIR.content]);
  });

  it('X6 G2 is charged to the day, and ends in a visible failure', async () => {
    const spent = async () =>
      Number((await vouch.sql('select sum(tokens) from extraction.token_use'))[0].sum);
    const before = await spent();
    const { error, requests } = await read('glacial', never, undefined, 'failed');
    expect(error).toContain('VOUCH_LLM_TIMEOUT_SECONDS');
    expect(await spent()).toBeGreaterThan(before + requests.length * 500);
  });
});

describe('a problem with the account', () => {
  it.each([
    ['quota_exhausted', { status: 429, body: { error: { message: 'No.', code: 'insufficient_quota' } } }],
    ['bad_key', httpError(401, 'Incorrect API key provided: for-the-llm.')],
  ])('X6 is named %s in the source, the status and the log, until the LLM answers', async (code, reply) => {
    const { error } = await read(code, () => reply, undefined, 'failed');
    const { problem } = (await owner.ok.get('/status')).llm;
    expect(problem.code).toBe(code);
    expect(error).toContain(problem.detail);
    await eventually(() => vouch.log().includes(problem.detail));
    expect(vouch.log()).not.toContain('for-the-llm');

    await read(code, () => answer(FAIR));
    expect((await owner.ok.get('/status')).llm.problem).toBeNull();
  });
});

it.each([
  [answer({ ...FAIR, quote: 'move the spring fair to Ghent' }), true, 'scripted read a small source'],
  [answer(), false, 'quoted nothing'],
  [httpError(401), false, 'VOUCH_LLM_API_KEY'],
])('vouch doctor tries the LLM and proposes nothing (%#)', async (reply, ok, detail) => {
  llm.script('spring fair', () => reply);
  const fresh = await vouch.newWorkspace();
  const { secret } = await fresh.issueKey();
  const { stdout } = await command(['doctor', '--json'], envFor(secret, { VOUCH_URL: vouch.url }));
  expect(JSON.parse(stdout).checks).toContainEqual({
    name: 'extractor',
    ok,
    detail: expect.stringContaining(detail),
  });
  expect(await fresh.all('/memory-candidates')).toEqual([]);
  expect((await vouch.anonymous.post('/llm/check')).status).toBe(401);
});
