import pLimit from 'p-limit';
import type { Candidate, Memory } from '#contracts';
import type { Client, Workspace } from '../../testing/index.js';
import { askContext, settledInbox } from './asking.js';
import { readRows, readWritten } from './data.js';
import { History, type Question, readLocomo } from './histories.js';
import { type EvalRow, type Figure, mean, PATIENCE_MS, type RowContext, share } from './row.js';

const QUOTES_THAT_COUNT = 3;
/** Much of a history's time goes to waiting for the background work of each session. */
const HISTORIES_AT_ONCE = 4;

/** The ids of the messages that each memory cites, by the memory's id. */
type Citations = Map<string, string[]>;

interface Outcome {
  kind: string;
  score: number;
  isEmpty: boolean;
  holdsStale: boolean;
}

/** As a reviewer does who leaves superseding ticked. An earlier approval may have changed what it replaces. */
async function approve(reviewer: Workspace, id: string): Promise<Memory> {
  const { replaces } = await reviewer.ok.get<Candidate>(`/memory-candidates/${id}`);
  const approval = replaces.length > 0 ? { supersedes: replaces.map(({ memory_id }) => memory_id) } : {};
  return (await reviewer.ok.post<{ memory: Memory }>(`/memory-candidates/${id}/approve`, approval)).memory;
}

/** Hands in each session in turn, and approves all that it proposes. */
async function handIn(history: History, assistant: Client, reviewer: Workspace): Promise<Citations> {
  const citations: Citations = new Map();
  for (const { id, at, messages } of history.sessions) {
    await assistant.ok.post('/sessions', {
      session_id: id,
      subject: history.id,
      ended_at: at,
      messages: messages.map(({ id, ...message }) => message),
    });
    for (const proposal of await settledInbox(reviewer)) {
      const memory = await approve(reviewer, proposal.id);
      // A completed commitment keeps its wording, which does not come from this evidence.
      if (proposal.action !== 'add') continue;
      const cited = proposal.evidence
        .slice(0, QUOTES_THAT_COUNT)
        .flatMap(({ turn = -1 }) => messages[turn]?.id ?? []);
      citations.set(memory.id, [...(citations.get(memory.id) ?? []), ...cited]);
    }
  }
  await reviewer.idle(PATIENCE_MS);
  return citations;
}

/** The share of the evidence that the block cites, or 0 if the memories that cite it lack one of the figures. */
export function scoreOf(
  { evidence, figures }: Pick<Question, 'evidence' | 'figures'>,
  block: { content: string; cites: string[] }[],
): number {
  const wanted = [...new Set(evidence)];
  const citing = block.filter(({ cites }) => cites.some((id) => wanted.includes(id)));
  const text = citing.map(({ content }) => content.replaceAll(',', '')).join('\n');
  if (!figures.every((figure) => text.includes(figure.replaceAll(',', '')))) return 0;
  return share(wanted, (id) => citing.some(({ cites }) => cites.includes(id)));
}

/** Whether a memory gives the earlier value with nothing to say that a later one outranks it. */
const isStaleUnmarked = (
  { stale, evidence }: Question,
  { conflicts }: Memory,
  cites: string[] = [],
): boolean =>
  cites.some((id) => stale.includes(id)) &&
  !cites.some((id) => evidence.includes(id) && !stale.includes(id)) &&
  !conflicts.some(({ kind, leading }) => kind === 'contradiction' && !leading);

async function outcomesOf(history: History, maxTokens: number, context: RowContext) {
  const reviewer = await context.newWorkspace();
  const assistant = await reviewer.issueKey();
  const citations = await handIn(history, assistant, reviewer);
  const withCitations = ({ id, content, type, occurred_at }: Memory) => ({
    content,
    type,
    occurred_at,
    cites: citations.get(id) ?? [],
  });
  const memories = (await reviewer.all<Memory>('/memories')).map(withCitations);
  context.keep({ history: history.id, memories });

  const outcomes: (Outcome & { bestPossible: number })[] = [];
  for (const question of history.questions) {
    const request = { query: question.question, subject: history.id, max_tokens: maxTokens };
    const { items, text } = await askContext(assistant, request);
    const score = scoreOf(
      question,
      items.map(({ memory }) => withCitations(memory)),
    );
    const holdsStale = items.some(({ memory }) =>
      isStaleUnmarked(question, memory, citations.get(memory.id)),
    );
    context.keep({ history: history.id, ...question, score, holdsStale, text });
    outcomes.push({
      kind: question.kind,
      score,
      isEmpty: text === '',
      holdsStale,
      bestPossible: scoreOf(question, memories),
    });
  }
  return outcomes;
}

async function measure(
  histories: History[],
  maxTokens: number,
  atLeast: number,
  context: RowContext,
): Promise<Figure[]> {
  let done = 0;
  const limit = pLimit(HISTORIES_AT_ONCE);
  const byHistory = await Promise.all(
    histories.map((history) =>
      limit(outcomesOf, history, maxTokens, context).finally(() =>
        context.progress(++done, histories.length),
      ),
    ),
  );
  const outcomes = byHistory.flat();
  const updates = outcomes.filter(({ kind }) => kind === 'update');
  const staleShare = {
    label: 'updates whose context holds the stale fact unmarked',
    value: share(updates, ({ holdsStale }) => holdsStale),
    atMost: 0.35,
  };
  const meanScore = (some: Outcome[]) => mean(some.map(({ score }) => score));
  return [
    { label: `evidence in a context of ${maxTokens} tokens`, value: meanScore(outcomes), atLeast },
    ...[...new Set(outcomes.map(({ kind }) => kind))].map((kind) => ({
      label: `  ${kind}`,
      value: meanScore(outcomes.filter((outcome) => outcome.kind === kind)),
    })),
    ...(updates.length > 0 ? [staleShare] : []),
    { label: 'evidence in any memory', value: mean(outcomes.map(({ bestPossible }) => bestPossible)) },
    { label: 'empty blocks', value: share(outcomes, ({ isEmpty }) => isEmpty) },
    { label: 'questions', value: outcomes.length },
  ];
}

/** Of a public set, the first, third and so on are for tuning, and the others are held out. */
const publicRow = (name: string, read: () => History[], maxTokens: number, atLeast: number): EvalRow => ({
  name,
  run(context) {
    const histories = read().filter((_, position) => position % 2 === Number(context.split === 'held-out'));
    return measure(histories, maxTokens, atLeast, context);
  },
});

export const locomoRow = publicRow('locomo', readLocomo, 1000, 0.62);
export const chatsRow = publicRow('chats', () => readRows('chats.jsonl', History), 1000, 0.78);
export const preferencesRow = publicRow(
  'preferences',
  () => readRows('preferences.jsonl', History),
  400,
  0.82,
);

export const writtenPreferencesRow: EvalRow = {
  name: 'written-preferences',
  run: (context) => measure(readWritten(context.split, 'preferences.jsonl', History), 400, 0.82, context),
};
