import stem from 'wink-porter2-stemmer';
import { normalise } from './normalise.js';

const LONGEST_TERM = 64;

/** The terms under which a text is found. They are stored, so a change here needs a migration that rewrites them. */
export const termsOf = (text: string): string[] =>
  (normalise(text).match(/[\p{L}\p{N}]+/gu) ?? []).map((word) =>
    stem(word.slice(0, LONGEST_TERM)).toWellFormed(),
  );
