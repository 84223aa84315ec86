import { z } from 'zod';
import type { Candidate, Conflict, Memory, Proposed } from '#contracts';
import { readWritten } from './data.js';
import { type EvalRow, PATIENCE_MS, type RowContext, share } from './row.js';

const Update = z.object({
  earlier: z.string(),
  later: z.string(),
  label: z.enum(['replaces', 'same', 'both_hold']),
  language: z.string().optional(),
});
type Update = z.infer<typeof Update>;

/** Stores every earlier fact in one scope, then proposes each later one and approves it. */
async function outcomesOf(updates: Update[], { api, progress, keep }: RowContext) {
  const assistant = await api.issueKey();
  const stored = [];
  for (const update of updates) {
    const { memory } = await api.ok.post<{ memory: Memory }>('/memories', {
      content: update.earlier,
      scope: 'general',
    });
    stored.push({ ...update, earlierId: memory.id });
  }

  const approved = [];
  for (const update of stored) {
    const { candidate } = await assistant.ok.post<Proposed>('/memory-candidates', {
      content: update.later,
      scope: 'general',
    });
    await api.idle(PATIENCE_MS);
    const { already_known } = await api.ok.get<Candidate>(`/memory-candidates/${candidate.id}`);
    const { memory } = await api.ok.post<{ memory: Memory }>(
      `/memory-candidates/${candidate.id}/approve`,
      {},
    );
    const isKnown = already_known.some(({ memory_id }) => memory_id === update.earlierId);
    progress(approved.push({ ...update, laterId: memory.id, isKnown }), updates.length);
  }

  await api.idle(PATIENCE_MS);
  const conflicts = (await api.all<Conflict>('/conflicts')).filter(({ kind }) => kind === 'contradiction');
  const outcomes = approved.map(({ earlierId, laterId, ...update }) => ({
    ...update,
    isMerged: earlierId === laterId,
    isInConflict:
      earlierId !== laterId &&
      conflicts.some(({ memory_ids }) => memory_ids.includes(earlierId) && memory_ids.includes(laterId)),
  }));
  outcomes.forEach(keep);
  return outcomes;
}

export const updatesRow: EvalRow = {
  name: 'updates',
  async run(context) {
    const outcomes = await outcomesOf(readWritten(context.split, 'updates.jsonl', Update), context);
    const of = (...labels: Update['label'][]) => outcomes.filter(({ label }) => labels.includes(label));
    return [
      {
        label: 'changes that open a conflict',
        value: share(of('replaces'), ({ isInConflict }) => isInConflict),
      },
      {
        label: 'other pairs that open a conflict',
        value: share(of('same', 'both_hold'), ({ isInConflict }) => isInConflict),
      },
      {
        label: 'changes called already known',
        value: share(of('replaces'), ({ isKnown }) => isKnown),
        atMost: 0.02,
      },
      {
        label: 'repeats called already known',
        value: share(of('same'), ({ isKnown }) => isKnown),
        atLeast: 0.88,
      },
      {
        label: 'compatible pairs called already known',
        value: share(of('both_hold'), ({ isKnown }) => isKnown),
        atMost: 0.06,
      },
      {
        label: 'changes or compatible pairs merged',
        value: share(of('replaces', 'both_hold'), ({ isMerged }) => isMerged),
        atMost: 0,
      },
    ];
  },
};
