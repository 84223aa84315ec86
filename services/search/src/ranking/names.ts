import type { MemoryRow } from '#contracts';
import { termsOf } from '#text';
import type { Found } from './order.js';

/** Names are followed from this many of the best matches. */
const FOLLOWED_FROM = 3;
const MOST_NAMES = 20;
/** A name in more memories than this is what the whole scope is about, and links nothing. */
export const MOST_SHARING_A_NAME = 8;
/** How far a memory is drawn up towards the match whose name it alone shares. */
const PULL = 0.85;

const CAPITALISED = /\p{Lu}[\p{L}\p{N}]*/gu;
const CAPITALISED_WITHIN_SENTENCE = /(?<=[^.!?:] )\p{Lu}[\p{L}\p{N}]*/gu;

const termsMatching = (text: string, pattern: RegExp): string[] =>
  termsOf(text.match(pattern)?.join(' ') ?? '');

/** What may be names in the best matches. Those of the query itself have been sought already. */
export function namesToFollow(found: Found[], queryTerms: string[]): string[] {
  const names = found.slice(0, FOLLOWED_FROM).flatMap(({ row }) => termsMatching(row.content, CAPITALISED));
  return [...new Set(names)].filter((name) => !queryTerms.includes(name)).slice(0, MOST_NAMES);
}

/** Any word can open a sentence, so one of the two must have the capital inside one. */
function shareName(name: string, rows: MemoryRow[]): boolean {
  const has = (row: MemoryRow, pattern: RegExp) => termsMatching(row.content, pattern).includes(name);
  return (
    rows.every((row) => has(row, CAPITALISED)) && rows.some((row) => has(row, CAPITALISED_WITHIN_SENTENCE))
  );
}

/** Draws up the memories that share a name with a best match, and brings in those that did not match themselves. */
export function withNamesakes(found: Found[], having: { name: string; row: MemoryRow }[]): Found[] {
  const ownScores = new Map(found.map(({ row, score }) => [row.id, score]));
  const unmatched = (found.at(-1)?.score ?? 0) / 2;
  const drawn = new Map(found.map((one) => [one.row.id, one]));
  for (const best of found.slice(0, FOLLOWED_FROM)) {
    const others = having.filter(({ row }) => row.id !== best.row.id);
    for (const { name, row } of others.filter(({ name, row }) => shareName(name, [best.row, row]))) {
      const pull = PULL / Math.cbrt(others.filter((other) => other.name === name).length);
      const own = ownScores.get(row.id) ?? unmatched;
      const score = own + pull * (best.score - own);
      if (score > (drawn.get(row.id)?.score ?? -Infinity))
        drawn.set(row.id, { ...drawn.get(row.id), row, score });
    }
  }
  return [...drawn.values()].sort((a, b) => b.score - a.score);
}
