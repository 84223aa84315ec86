import type { Found } from './order.js';

/** A match that trails the best by more than this is seldom what was sought, whatever the cross-encoder thinks. */
const WITHIN_REACH = 0.45;
const NEAR_TIE = 0.05;

/** What the order of the matches decides. */
export interface Stakes {
  /** How many of these, from the first, the reader will get. */
  placesAmong(found: Found[]): number;
  /** A person starts with the first result. A model reads all of its context. */
  firstPlaceMatters: boolean;
}

/**
 * How many of the best matches the cross-encoder should read. One costs as much as embedding the query, so it reads
 * its pool only when more are within reach than there are places, and otherwise settles at most a tie for first place.
 */
export function worthReranking(found: Found[], pool: number, stakes: Stakes): number {
  const pooled = found.slice(0, pool);
  const within = (gap: number) => pooled.filter(({ score }) => (pooled[0]?.score ?? 0) - score < gap).length;
  if (within(WITHIN_REACH) > stakes.placesAmong(pooled)) return pooled.length;
  return stakes.firstPlaceMatters ? within(NEAR_TIE) : 0;
}
