// E5 finds all texts alike: its cosines lie between 0.7 and 1, above every threshold that suits the default model.
import { afterAll, beforeAll, expect, it } from 'vitest';
import { ModelStore } from '../../services/embedding/src/runners/index.js';
import { startVouch } from '../../testing/e2e/index.js';
import { BUDGET, EMAILS, found, OUTAGE, store } from '../recall/recall.js';

const E5 = 'intfloat/e5-small-v2';
const CONTRACT = 'Tom will send the signed contract.';
let vouch, owner;

beforeAll(async () => {
  await new ModelStore().get(E5);
  vouch = await startVouch({ VOUCH_EMBEDDING_MODEL: E5 });
  owner = await vouch.newWorkspace();
  await store(owner, [BUDGET, EMAILS, OUTAGE, { content: CONTRACT, type: 'commitment' }]);
  await owner.idle();
});

afterAll(() => vouch?.dispose());

it('R2 finds by meaning, and returns nothing for an unrelated query', async () => {
  expect((await found(owner, 'marketing spend'))[0]).toBe(BUDGET);
  expect(await found(owner, 'How do I prune an apple tree?')).toEqual([]);
});

it('P4 calls no unrelated memory already known', async () => {
  const key = await owner.issueKey();
  const proposal = { content: 'The office kitchen is painted on Tuesday.', scope: 'general' };
  const { candidate } = await key.ok.post('/memory-candidates', proposal);
  await owner.idle();
  expect((await owner.ok.get(`/memory-candidates/${candidate.id}`)).already_known).toEqual([]);
});

it('M1 completes the commitment that is meant, and no other', async () => {
  const complete = (query) => owner.ok.post('/commitments/complete', { query, scope: 'general' });
  expect(await complete('the dentist appointment')).toMatchObject({ status: 'no_match' });
  expect(await complete("sending Tom's signed agreement")).toMatchObject({
    status: 'completed',
    memory: { content: CONTRACT },
  });
});
