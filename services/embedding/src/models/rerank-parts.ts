import { splitIntoParts, termsOf } from '#text';

/** Parts read in one call beyond the first of each passage, so that long notes cannot stall a search. */
export const MOST_EXTRA_PARTS = 16;

export const firstPart = (text: string): string => splitIntoParts(text)[0] ?? '';

/** Scores each passage as its best part. Parts that share most words with the query are read first. */
export async function rerankByParts(
  query: string,
  passages: string[],
  score: (query: string, parts: string[]) => Promise<number[]>,
): Promise<number[]> {
  const asked = new Set(termsOf(query));
  const chosen = passages
    .flatMap((text, passage) =>
      likeliestFirst(splitIntoParts(text), asked).map((part, rank) => ({ passage, part, rank })),
    )
    .sort((a, b) => a.rank - b.rank)
    .slice(0, passages.length + MOST_EXTRA_PARTS);
  const logits = await score(
    firstPart(query),
    chosen.map(({ part }) => part),
  );

  const best = passages.map(() => -Infinity);
  chosen.forEach(({ passage }, index) => {
    best[passage] = Math.max(best[passage] ?? -Infinity, logits[index] ?? -Infinity);
  });
  return best;
}

function likeliestFirst(parts: string[], asked: Set<string>): string[] {
  if (parts.length === 1) return parts;
  return parts
    .map((part) => ({ part, shared: new Set(termsOf(part).filter((term) => asked.has(term))).size }))
    .sort((a, b) => b.shared - a.shared)
    .map(({ part }) => part);
}
