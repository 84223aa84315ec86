import { z } from 'zod';
import type { Memory } from '#contracts';
import type { Workspace } from '../../testing/index.js';
import { askContext, askSearch } from './asking.js';
import { readWritten } from './data.js';
import { type EvalRow, mean, PATIENCE_MS, type RowContext, share } from './row.js';

const TOP = 5;
const TASK_TOKENS = 600;

const Store = z.object({
  id: z.string(),
  memories: z.array(z.object({ id: z.string(), content: z.string(), occurred_at: z.string() })),
  queries: z.array(z.object({ query: z.string(), expect: z.array(z.string()), kind: z.string() })),
});
type Store = z.infer<typeof Store>;

interface Outcome {
  kind: string;
  /** The texts of the expected memories, of the first page of a search, and of the context block. */
  expected: string[];
  found: string[];
  block: string[];
}

const textsOf = ({ items }: { items: { memory: Memory }[] }): string[] =>
  items.map(({ memory }) => memory.content);

/** Stores ordinary notes, which Vouch classifies, and asks each query of search and of context. */
async function outcomesOf(store: Store, owner: Workspace, { keep }: RowContext): Promise<Outcome[]> {
  const items = store.memories.map(({ content, occurred_at }) => ({
    content,
    occurred_at,
    scope: 'general',
  }));
  const stored = await owner.ok.post<{ items: { memory?: Memory }[] }>('/memories/batch', { items });
  const memories = new Map(store.memories.map(({ id }, position) => [id, stored.items[position]?.memory]));
  keep({
    store: store.id,
    memories: [...memories].map(([id, memory]) => ({ id, content: memory?.content, type: memory?.type })),
  });
  await owner.idle(PATIENCE_MS);

  const assistant = await owner.issueKey();
  const outcomes = [];
  for (const { query, expect, kind } of store.queries) {
    const outcome = {
      kind,
      expected: expect.map((id) => memories.get(id)?.content ?? `${id}, which was not stored`),
      found: textsOf(await askSearch(assistant, { query })),
      block: textsOf(await askContext(assistant, { query, max_tokens: TASK_TOKENS })),
    };
    keep({ store: store.id, query, ...outcome });
    outcomes.push(outcome);
  }
  return outcomes;
}

const anyAtTop = ({ expected, found }: Outcome) =>
  found.slice(0, TOP).some((text) => expected.includes(text));
const shareAtTop = ({ expected, found }: Outcome) =>
  share(expected, (text) => found.slice(0, TOP).includes(text));
const anyInBlock = ({ expected, block }: Outcome) => block.some((text) => expected.includes(text));

export const storesRow: EvalRow = {
  name: 'stores',
  async run(context) {
    const stores = readWritten(context.split, 'recall.jsonl', Store);
    const outcomes: Outcome[] = [];
    for (const [position, store] of stores.entries()) {
      outcomes.push(...(await outcomesOf(store, await context.newWorkspace(), context)));
      context.progress(position + 1, stores.length);
    }
    const of = (kind: string) => outcomes.filter((outcome) => outcome.kind === kind);
    return [
      { label: 'a question in its own words, top 5', value: share(of('direct'), anyAtTop) },
      { label: 'a question in other words, top 5', value: share(of('para'), anyAtTop), atLeast: 0.78 },
      { label: 'what a task needs, in 600 tokens', value: share(of('task'), anyInBlock), atLeast: 0.88 },
      { label: 'two or three memories: their share in the top 5', value: mean(of('multi').map(shareAtTop)) },
      {
        label: 'two or three memories: all in the top 5',
        value: share(of('multi'), (one) => shareAtTop(one) === 1),
        atLeast: 0.7,
      },
      {
        label: 'off topic: nothing found',
        value: share(of('off'), ({ found }) => found.length === 0),
        atLeast: 0.9,
      },
      { label: 'off topic: an empty context', value: share(of('off'), ({ block }) => block.length === 0) },
      {
        label: 'on topic with no answer: results, of at most 10',
        value: mean(of('none').map(({ found }) => found.length)),
      },
    ];
  },
};
