// A batch answers item by item: a refused item stays in its place as a problem, and the rest go on.
import { isProblem, VouchError, type Problem } from '#contracts';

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

/** Takes a step with all the items that are still accepted. It returns one result for each, in order. */
export async function together<Item extends object, Result>(
  items: Attempt<Item>[],
  step: (items: Item[]) => Promise<Attempt<Result>[]>,
): Promise<Attempt<Result>[]> {
  const remaining = accepted(items);
  const results = remaining.length > 0 ? await step(remaining) : [];
  let next = 0;
  return items.map((item) => (isProblem(item) ? item : at(results, next++)));
}

export function oneByOne<Item extends object, Result>(
  items: Attempt<Item>[],
  step: (item: Item) => Promise<Result>,
): Promise<Attempt<Result>[]> {
  return together(items, async (remaining) => {
    const results: Attempt<Result>[] = [];
    for (const item of remaining) results.push(await step(item).catch(asProblem));
    return results;
  });
}

/** The item at a position where a parallel list is known to have one. */
export function at<Item>(items: Item[], index: number): Item {
  const item = items[index];
  if (item === undefined) throw new Error('Parallel lists differ in length.');
  return item;
}

/** The result of a batch of one. */
export function only<Item extends object>(results: Attempt<Item>[]): Item {
  const result = at(results, 0);
  if (isProblem(result)) throw new VouchError(result.code, result.detail);
  return result;
}
