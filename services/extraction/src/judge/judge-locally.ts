import type { PairVerdict, Priority } from '#contracts';
import type { Models, PairOdds } from '../models.js';
import { isSafeToMerge } from './merge-veto.js';
import {
  differInNumber,
  differOnlyInSign,
  differOnlyInValues,
  nameOtherParties,
  nameOtherRecords,
  readAlike,
  shareMostTerms,
} from './plain-comparison.js';
import { type Pair, whereTheyDiffer, type Wording, wordingOf } from './wording.js';

export interface Inquiry {
  looking_for: 'duplicates' | 'any';
  priority: Priority;
}

const LEAST_ODDS_OF_A_MERGE = 0.95;
/**
 * The doubt that is allowed shrinks with each term, past a few, that only one note has. The model is less reliable on
 * notes that say several things, and a mistake there loses more.
 */
const ALLOWED_DOUBT = {
  change: { most: 0.6, freeTerms: 9, perTerm: 0.75 },
  known: { most: 0.3, freeTerms: 4, perTerm: 0.6 },
};
/** The model reads no further, and so would miss a difference beyond. */
const LONGEST_READ_BYTES = 640;

function leastOdds(verdict: keyof typeof ALLOWED_DOUBT, ownTerms: number): number {
  const { most, freeTerms, perTerm } = ALLOWED_DOUBT[verdict];
  return 1 - most * perTerm ** Math.max(0, ownTerms - freeTerms);
}

const countOwnTerms = (one: Wording, other: Wording): number =>
  [...one.terms].filter((term) => !other.terms.has(term)).length;

function sidesOf(pair: Pair): [Wording, Wording] | null {
  const { earlier, later } = whereTheyDiffer(pair);
  const isReadable = [earlier, later].every((text) => Buffer.byteLength(text) <= LONGEST_READ_BYTES);
  return isReadable ? [wordingOf(earlier), wordingOf(later)] : null;
}

export function mayMerge(pair: Pair): boolean {
  const sides = sidesOf(pair);
  return sides !== null && isSafeToMerge(...sides);
}

/** The trained model judges, and plain comparison can forbid a merge. */
export async function judgeLocally(
  pair: Pair,
  { looking_for, priority }: Inquiry,
  models: Models,
): Promise<PairVerdict> {
  const sides = sidesOf(pair);
  if (!sides) return 'both_hold';
  const [earlier, later] = sides;

  const isSafe = isSafeToMerge(earlier, later);
  if (isSafe && readAlike(earlier, later)) return 'duplicate';
  const mayBeDuplicate = isSafe && shareMostTerms(earlier, later);
  if (looking_for === 'duplicates' && !mayBeDuplicate) return 'both_hold';
  if (nameOtherRecords(earlier, later) || nameOtherParties(earlier, later)) return 'both_hold';
  if (differOnlyInSign(earlier, later)) return 'replaces';
  if (!earlier.isEnglish || !later.isEnglish)
    return differOnlyInValues(earlier, later) ? 'replaces' : 'both_hold';

  const compare = async (first: Wording, second: Wording): Promise<PairOdds> => {
    const [odds] = await models.compare([{ earlier: first.text, later: second.text }], priority);
    if (!odds) throw new Error('The judging model gave no answer.');
    return odds;
  };
  const { replaces, completes, same } = await compare(earlier, later);
  const addedTerms = countOwnTerms(later, earlier);
  const leastForChange = leastOdds('change', addedTerms + countOwnTerms(earlier, later));
  if (replaces + completes >= leastForChange) return completes > replaces ? 'completes' : 'replaces';
  // The model can overlook a digit. What it takes for the same statement is then that statement with a new value.
  if (replaces + same >= leastForChange && differInNumber(earlier, later))
    return shareMostTerms(earlier, later) ? 'replaces' : 'both_hold';
  if (same < leastOdds('known', addedTerms)) return 'both_hold';
  // A merge keeps only the later wording, so the earlier must add nothing to it either.
  const isDuplicate =
    mayBeDuplicate &&
    same >= LEAST_ODDS_OF_A_MERGE &&
    (await compare(later, earlier)).same >= LEAST_ODDS_OF_A_MERGE;
  return isDuplicate ? 'duplicate' : 'known';
}
