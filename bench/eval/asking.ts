import type { CallOutput, Candidate, getContext, search, Source, Status } from '#contracts';
import { type Client, eventually } from '../../testing/index.js';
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
  // A source that waits out an LLM's rate limit counts as blocked, and leaves the workspace idle.
  const { failed } = (await eventually(async () => {
    const status = await reviewer.idle(PATIENCE_MS);
    return (status.extractor === 'local' || status.services.extraction === 'up') && status;
  }, PATIENCE_MS)) as Status;
  if (failed > 0) {
    const [source] = await reviewer.all<Source>('/sources?status=failed');
    throw new Error(source?.error ?? 'Some work failed, so the figures would mean nothing.');
  }
  return reviewer.all('/memory-candidates');
}
