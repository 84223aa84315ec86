import { CUES } from '../classifier/cues.js';

import type { Chunk } from './candidate.js';
import type { Reading } from './readings.js';
import { logOdds } from './usefulness.js';

export const bestFirst = <Item>(items: Item[], score: (item: Item) => number): Item[] =>
  items
    .map((item) => ({ item, score: score(item) }))
    .sort((one, other) => other.score - one.score)
    .map(({ item }) => item);

const isSpecific = (text: string): boolean =>
  [CUES.figure, CUES.name, CUES.choosing, CUES.liking, CUES.about_self].some((cue) => cue.test(text));

/** For chats and documents. Any prose is full of facts, so they come after the rarer types. */
export function importance({ statement: { text }, chances, type, confidence }: Reading): number {
  return logOdds(confidence) + logOdds(chances[type]) + Number(isSpecific(text)) - Number(type === 'fact');
}

/** The fitted weights know only decisions and actions. This keeps a client's plainly stated budget or wish in reach. */
const PLAIN_STATEMENT_BONUS = 3;

function bonusFor({ statement, chances, type }: Reading): number {
  const isPlain = chances[type] >= 0.85 && isSpecific(statement.text) && !statement.isHalting;
  if (!isPlain) return 0;
  return type === 'decision' || type === 'commitment' ? PLAIN_STATEMENT_BONUS / 3 : PLAIN_STATEMENT_BONUS;
}

/** What a turn's further statements lose, so that one monologue does not fill the list. */
const CROWDING_PENALTY = 1.5;

/**
 * For meetings, where a point is often spread over a turn. The turn's best statement speaks for it, with the
 * weight of all that was said in it.
 */
export function rankByTurn<Item extends Reading>(
  readings: Item[],
  usefulness: (reading: Item) => number,
  isWorthKeeping: (reading: Item) => boolean,
): Item[] {
  const score = (reading: Item): number => usefulness(reading) + bonusFor(reading);
  const unspoken = new Map<Chunk, number>();
  for (const reading of readings) {
    const { chunk } = reading.statement;
    unspoken.set(chunk, (unspoken.get(chunk) ?? 0) + Math.exp(score(reading)));
  }
  return bestFirst(bestFirst(readings.filter(isWorthKeeping), score), (reading) => {
    const weight = unspoken.get(reading.statement.chunk);
    unspoken.delete(reading.statement.chunk);
    return weight === undefined ? score(reading) - CROWDING_PENALTY : Math.log(weight);
  });
}
