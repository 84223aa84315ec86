import type { Found } from './order.js';

/** A match that trails the best by more than this is seldom what was sought, whatever a cross-encoder thinks. */
const WITHIN_REACH = 0.45;
const TIE = { within: 0.1, most: 4 };

/** What the order of the matches decides. */
export interface Stakes {
  /** How many of these, from the first, the reader will get. */
  placesAmong(found: Found[]): number;
  /** A person starts with the first result. A model reads all of its context. */
  firstPlaceMatters: boolean;
}

const within = (gap: number, found: Found[]): number =>
  found.filter(({ score }) => (found[0]?.score ?? 0) - score < gap).length;

/** How many of the pool the small cross-encoder should read: all, when more are within reach than there are places. */
export const contestingPlaces = (pooled: Found[], stakes: Stakes): number =>
  within(WITHIN_REACH, pooled) > stakes.placesAmong(pooled) ? pooled.length : 0;

/** How many the large one should read. It takes eight times as long for each, so it only settles first place. */
export const contestingFirst = (pooled: Found[], stakes: Stakes): number =>
  stakes.firstPlaceMatters ? within(TIE.within, pooled.slice(0, TIE.most)) : 0;
