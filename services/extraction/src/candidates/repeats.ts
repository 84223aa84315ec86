import { termsOf } from '#text';
import { addsNoParticulars } from '../judge/particulars.js';
import { shareIn } from '../language/words.js';
import type { Extracted } from './candidate.js';

const SHARED_TERMS = 0.8;
/** Only the best are shown, so the rest need not be compared with each other. */
const COMPARED_WITH = 60;

/** A longer quotation closes later. */
const isPartOf = (part: string, whole: string): boolean => whole.includes(part.replace(/"$/, ''));

/** Drops each candidate that adds next to nothing to a better one. */
export function withoutRepeats(ranked: Extracted[]): Extracted[] {
  const kept: { candidate: Extracted; terms: Set<string> }[] = [];
  const seen = new Set<string>();
  for (const candidate of ranked) {
    const { content } = candidate;
    const terms = new Set(termsOf(content));
    const repeats = ({ candidate: better, terms: known }: (typeof kept)[number]): boolean =>
      isPartOf(content, better.content) ||
      (shareIn(terms, known) > SHARED_TERMS && addsNoParticulars(better.content, content));
    if (seen.has(content) || kept.slice(0, COMPARED_WITH).some(repeats)) continue;
    seen.add(content);
    kept.push({ candidate, terms });
  }
  return kept
    .map(({ candidate }) => candidate)
    .filter(
      ({ content }, _index, all) =>
        !all
          .slice(0, COMPARED_WITH)
          .some((other) => other.content !== content && isPartOf(content, other.content)),
    );
}
