import type { MemoryType } from '#contracts';
import { isAscii, termsOf } from '#text';
import type { Narrowing } from './narrowing.js';
import type { Period } from './period.js';

const MOST_TERMS = 100;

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
  /** These two only favour memories: a type can be wrong, and people tell of things later. */
  types: MemoryType[];
  period: Period | undefined;
  now: number;
}

export function isMostlyLatin(text: string): boolean {
  if (isAscii(text)) return true;
  const count = (letters: RegExp) => text.match(letters)?.length ?? 0;
  return 2 * count(/\p{sc=Latin}/gu) >= count(/\p{L}/gu);
}

export function readQuery(text: string, now: number, narrowing?: Narrowing): Query {
  const { topic = text, types = [], period } = narrowing ?? {};
  return {
    text,
    terms: [...new Set(termsOf(topic))].slice(0, MOST_TERMS),
    isIdentifier: IDENTIFIER.test(topic),
    isLatin: isMostlyLatin(topic),
    asksWhen: ASKS_WHEN.test(text),
    types,
    period,
    now,
  };
}
