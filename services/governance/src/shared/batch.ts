// A batch answers item by item: a refused item stays in its place as a problem, and the rest go on.
import { isProblem, Problem, VouchError } from '#contracts';

export type Attempt<Item> = Item | Problem;

function asProblem(error: unknown): Problem {
  if (error instanceof VouchError && error.code !== 'unavailable') return error.toProblem();
  throw error;
}

export function attempt<Item>(work: () => Item): Attempt<Item> {
  try {
    return work();
  } catch (error) {
    return asProblem(error);
  }
}

export const accepted = <Item extends object>(items: Attempt<Item>[]): Item[] =>
  items.filter((item): item is Item => !isProblem(item));

export const mapAccepted = <Item extends object, Result>(
  items: Attempt<Item>[],
  step: (item: Item) => Attempt<Result>,
): Attempt<Result>[] => items.map((item) => (isProblem(item) ? item : attempt(() => step(item))));

export async function mapAcceptedInTurn<Item extends object, Result>(
  items: Attempt<Item>[],
  step: (item: Item) => Promise<Attempt<Result>>,
): Promise<Attempt<Result>[]> {
  const results: Attempt<Result>[] = [];
  for (const item of items) results.push(isProblem(item) ? item : await step(item).catch(asProblem));
  return results;
}

/** Pairs the questions of one call with its answers, which come in the same order. */
export const zip = <Question, Answer>(questions: Question[], answers: Answer[]) =>
  new Map<Question, Answer | undefined>(questions.map((question, index) => [question, answers[index]]));

/** Takes a map's values through a step that answers in order, and skips the step when there are none. */
export async function inOneBatch<Key, Item, Result>(
  items: Map<Key, Item>,
  step: (items: Item[]) => Promise<Result[]>,
): Promise<Map<Key, Result>> {
  const results = items.size > 0 ? await step([...items.values()]) : [];
  return new Map([...items.keys()].map((key, index) => [key, required(results[index])]));
}

export function required<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new Error('A value that must exist is missing.');
  return value;
}

/** The result of a batch of one. */
export function only<Item extends object>(results: Attempt<Item>[]): Item {
  const result = required(results[0]);
  if (isProblem(result)) throw new VouchError(result.code, result.detail);
  return result;
}
