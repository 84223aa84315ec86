import { eventually, type PersonClient } from './index.js';

export const RENT = {
  old: 'The office rent is $3,000 a month.',
  new: 'The office rent is $3,400 a month.',
  newest: 'The office rent is $3,900 a month.',
};

export async function storeFact(owner: PersonClient, content: string, fields = {}) {
  const note = { content, scope: 'general', occurred_at: '2024-03-10T12:00:00Z', ...fields };
  const { memory } = await owner.ok.post('/memories', note);
  await owner.idle();
  return memory;
}

/** Proposes it through a new key, and waits until it is known to replace a memory. */
export async function proposeChange(owner: PersonClient, content: string, fields = {}) {
  const key = await owner.issueKey();
  const { candidate } = await key.ok.post('/memory-candidates', { content, scope: 'general', ...fields });
  await eventually(
    async () => (await owner.ok.get(`/memory-candidates/${candidate.id}`)).replaces.length > 0,
  );
  return candidate;
}
