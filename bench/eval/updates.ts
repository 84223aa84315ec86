import { z } from 'zod';
import type { Candidate, Conflict, Memory, Proposed } from '#contracts';
import { readWritten } from './data.js';
import { type EvalRow, type Figure, PATIENCE_MS, type RowContext, share } from './row.js';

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
    const { already_known, replaces } = await api.ok.get<Candidate>(`/memory-candidates/${candidate.id}`);
    const { memory } = await api.ok.post<{ memory: Memory }>(
      `/memory-candidates/${candidate.id}/approve`,
      {},
    );
    const isKnown = already_known.some(({ memory_id }) => memory_id === update.earlierId);
    const isNamed = replaces.some(({ memory_id }) => memory_id === update.earlierId);
    const namesAny = replaces.length > 0;
    progress(approved.push({ ...update, laterId: memory.id, isKnown, isNamed, namesAny }), updates.length);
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

type Outcome = Awaited<ReturnType<typeof outcomesOf>>[number];

function figuresOf(outcomes: Outcome[]): Figure[] {
  const shareOf = (labels: Update['label'][], what: keyof Outcome & (`is${string}` | 'namesAny')) =>
    share(
      outcomes.filter(({ label }) => labels.includes(label)),
      (outcome) => outcome[what],
    );
  const others: Update['label'][] = ['same', 'both_hold'];
  return [
    { label: 'changes named under replaces', value: shareOf(['replaces'], 'isNamed'), atLeast: 0.85 },
    { label: 'other pairs named so', value: shareOf(others, 'isNamed'), atMost: 0.06 },
    { label: 'other proposals that name any memory so', value: shareOf(others, 'namesAny') },
    { label: 'changes called already known', value: shareOf(['replaces'], 'isKnown'), atMost: 0.02 },
    { label: 'repeats called already known', value: shareOf(['same'], 'isKnown'), atLeast: 0.88 },
    {
      label: 'compatible pairs called already known',
      value: shareOf(['both_hold'], 'isKnown'),
      atMost: 0.06,
    },
    {
      label: 'changes or compatible pairs merged',
      value: shareOf(['replaces', 'both_hold'], 'isMerged'),
      atMost: 0,
    },
    { label: 'changes that open a conflict', value: shareOf(['replaces'], 'isInConflict') },
    { label: 'other pairs that open a conflict', value: shareOf(others, 'isInConflict') },
    { label: 'pairs', value: outcomes.length },
  ];
}

const isEnglish = ({ language = 'en' }: Update): boolean => language === 'en';

export const updatesRow: EvalRow = {
  name: 'updates',
  async run(context) {
    const outcomes = await outcomesOf(readWritten(context.split, 'updates.jsonl', Update), context);
    // The targets are for English. A label that no pair in another language has gives no figure.
    const otherLanguages = figuresOf(outcomes.filter((outcome) => !isEnglish(outcome)))
      .filter(({ value }) => !Number.isNaN(value))
      .map(({ label, value }) => ({ label: `other languages: ${label}`, value }));
    return [...figuresOf(outcomes.filter(isEnglish)), ...otherLanguages];
  },
};
