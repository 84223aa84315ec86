import { z } from 'zod';
import type { Conflict, Memory } from '#contracts';
import { readRows, readSections } from './data.js';
import { type EvalRow, type Figure, PATIENCE_MS, type RowContext, share } from './row.js';

const Pair = z.object({ a: z.string(), b: z.string(), label: z.string(), source: z.string() });
type Pair = z.infer<typeof Pair>;

interface Outcome extends Pair {
  merged: boolean;
  conflicts: boolean;
}

/** Stores both notes of each pair under a subject of its own, as a person would: one after the other. */
async function storePairs(pairs: Pair[], { api, progress }: RowContext): Promise<Outcome[]> {
  const stored = [];
  for (const [index, pair] of pairs.entries()) {
    const store = (content: string) =>
      api.ok.post<{ status: string; memory: Memory }>('/memories', { content, subject: `pair-${index}` });
    await store(pair.a);
    const { status, memory } = await store(pair.b);
    stored.push({ ...pair, merged: status !== 'created', id: memory.id });
    progress(index + 1, pairs.length);
  }
  await api.idle(PATIENCE_MS);
  const conflicts = await api.all<Conflict>('/conflicts');
  const inConflict = new Set(conflicts.flatMap(({ memory_ids }) => memory_ids));
  return stored.map(({ id, ...pair }) => ({ ...pair, conflicts: inConflict.has(id) }));
}

function figuresOf(outcomes: Outcome[]): Figure[] {
  const rate = (label: string, isIt: boolean, outcome: 'merged' | 'conflicts'): number =>
    share(
      outcomes.filter((pair) => (pair.label === label) === isIt),
      (pair) => pair[outcome],
    );
  return [
    { label: 'duplicates merged', value: rate('duplicate', true, 'merged'), atLeast: 0.5 },
    { label: 'other pairs merged', value: rate('duplicate', false, 'merged'), atMost: 0.01 },
    {
      label: 'contradictions that open a conflict',
      value: rate('contradiction', true, 'conflicts'),
      atLeast: 0.8,
    },
    {
      label: 'other pairs that open a conflict',
      value: rate('contradiction', false, 'conflicts'),
      atMost: 0.08,
    },
  ];
}

export const pairsRow: EvalRow = {
  name: 'pairs',
  async run(context) {
    const outcomes = await storePairs(readRows('pairs.jsonl', Pair), context);
    const bySource = [...new Set(outcomes.map(({ source }) => source))].flatMap((source) =>
      figuresOf(outcomes.filter((pair) => pair.source === source))
        .filter(({ value }) => !Number.isNaN(value))
        .map(({ label, value }) => ({ label: `  ${source}: ${label}`, value })),
    );
    return [...figuresOf(outcomes), ...bySource];
  },
};

export const workplacePairsRow: EvalRow = {
  name: 'workplace-pairs',
  async run(context) {
    const pairs = readSections('workplace-pairs.txt').flatMap(([label, lines]) =>
      lines
        .map((line) => line.split(' | '))
        .map(([a = '', b = '']) => ({ a, b, label, source: 'workplace' })),
    );
    return figuresOf(await storePairs(pairs, context));
  },
};
