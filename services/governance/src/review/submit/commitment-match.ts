import { termsOf } from '#text';

const REQUEST =
  /^(?:please )?(?:mark|set|close|complete|tick off|check off)\b|\b(?:as|is|are|was) (?:done|completed?|finished)[.! ]*$/gi;

/** "Mark the media plan as done" is about the media plan. */
export const subjectOfRequest = (query: string): string => query.replace(REQUEST, '').trim() || query;

// Calibrated similarities between a short request and a commitment.
const PLAUSIBLE = 0.3;
const CONVINCING = 0.5;
const CLEAR_LEAD = 0.12;

export interface Contender {
  content: string;
  similarity: number;
}

/** The plausible matches, best first. `certain` means that there is one, and that it is safe to act on. */
export function matchCommitments<Item extends Contender>(
  topic: string,
  items: Item[],
): { matches: Item[]; certain: boolean } {
  const wanted = [...new Set(termsOf(topic))];
  const scored = items.map((item) => {
    const terms = new Set(termsOf(item.content));
    const coverage = wanted.filter((term) => terms.has(term)).length / Math.max(wanted.length, 1);
    return { item, coverage, similarity: item.similarity };
  });
  scored.sort((a, b) => b.similarity - a.similarity);

  const literal = scored.filter(({ coverage }) => coverage === 1);
  if (literal.length > 0) return { matches: literal.map(({ item }) => item), certain: literal.length === 1 };

  const best = scored[0]?.similarity ?? 0;
  const close = scored.filter(({ similarity }) => similarity >= Math.max(PLAUSIBLE, best - CLEAR_LEAD));
  return { matches: close.map(({ item }) => item), certain: close.length === 1 && best >= CONVINCING };
}
