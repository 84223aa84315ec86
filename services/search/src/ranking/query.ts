import { termsOf } from '#text';
import { periodNamedIn, type Period } from './period.js';

const MOST_TERMS = 100;
const READ_FOR_DATES = 500;

const IDENTIFIER = /^#?[a-z]{0,20}[-_]?\d[\d_-]*\d$/i;
const ASKS_WHEN = /^(?:when|how long)\b|\b(?:what|which) (?:year|month|day|date)\b/i;

export interface Query {
  text: string;
  terms: string[];
  /** A bare ticket or order number. To a model, every such number means much the same. */
  isIdentifier: boolean;
  /** False when most letters are of a script that the English models cannot read. */
  isLatin: boolean;
  asksWhen: boolean;
  period: Period | undefined;
  now: number;
}

export function readQuery(text: string, now: number): Query {
  const count = (letters: RegExp) => text.match(letters)?.length ?? 0;
  return {
    text,
    terms: [...new Set(termsOf(text))].slice(0, MOST_TERMS),
    isIdentifier: IDENTIFIER.test(text),
    isLatin: 2 * count(/\p{sc=Latin}/gu) >= count(/\p{L}/gu),
    asksWhen: ASKS_WHEN.test(text),
    period: periodNamedIn(text.slice(0, READ_FOR_DATES), now),
    now,
  };
}
