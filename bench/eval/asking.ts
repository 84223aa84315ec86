import type { CallOutput, Candidate, getContext, search } from '#contracts';
import type { Client } from '../../testing/index.js';
import { PATIENCE_MS } from './row.js';

function unlessDegraded<Answer extends { degraded: boolean }>(answer: Answer): Answer {
  if (answer.degraded)
    throw new Error('Recall is degraded, so its figures would mean nothing. Are the models present?');
  return answer;
}

export const askSearch = async (reader: Client, request: object) =>
  unlessDegraded(await reader.ok.post<CallOutput<typeof search>>('/search', request));

export const askContext = async (reader: Client, request: object) =>
  unlessDegraded(await reader.ok.post<CallOutput<typeof getContext>>('/context', request));

/** What waits in a reviewer's inbox once Vouch has done all its work. */
export async function settledInbox(reviewer: Client): Promise<Candidate[]> {
  await reviewer.idle(PATIENCE_MS);
  return reviewer.all('/memory-candidates');
}
