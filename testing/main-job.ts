import assert from 'node:assert/strict';
import type { CallOutput, Candidate, search } from '#contracts';
import { BUDGET, MESSAGES, QUESTION } from '../cli/src/demo/conversation.js';
import type { Stack } from './stack.js';

/** Takes a conversation through proposal and approval, and fails unless other words then find it. */
export async function runMainJob(stack: Stack): Promise<void> {
  const owner = await stack.newWorkspace();
  const assistant = await owner.issueKey();
  await assistant.ok.post('/sessions', { session_id: 'main-job', messages: MESSAGES });
  await owner.idle(180_000);
  const proposal = (await owner.all<Candidate>('/memory-candidates')).find(({ content }) =>
    content?.includes(BUDGET),
  );
  assert(proposal, 'The budget was not proposed.');
  await owner.ok.post(`/memory-candidates/${proposal.id}/approve`, {});
  await owner.idle(180_000);

  const { items } = await assistant.ok.post<CallOutput<typeof search>>('/search', { query: QUESTION });
  assert.deepEqual(
    items.map(({ memory }) => memory.content),
    [proposal.content],
  );
}
