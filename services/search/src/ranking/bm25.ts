export const K1 = 1.2;
/** Less than the usual 0.75: among short notes, a longer one is seldom a poorer match. */
export const B = 0.2;

/** Taken over the memories that the caller may read, so that a score says nothing of any other. */
export interface WordStatistics {
  memories: number;
  averageLength: number;
  /** How many memories have each term of the query. */
  memoriesWith: ReadonlyMap<string, number>;
}

/** Each term's share of the query's inverse document frequency. An unknown term weighs as the rarest. */
export function termWeights(terms: string[], { memories, memoriesWith }: WordStatistics): number[] {
  const rarities = terms.map((term) => {
    const having = Math.max(1, memoriesWith.get(term) ?? 0);
    return Math.log((Math.max(memories, having) + 1) / (having + 0.5));
  });
  const total = rarities.reduce((sum, rarity) => sum + rarity, 0);
  return rarities.map((rarity) => rarity / total);
}

/** 1 for one mention in a memory of average length. */
export const saturated = (frequency: number, length: number, { averageLength }: WordStatistics): number =>
  (frequency * (K1 + 1)) / (frequency + K1 * (1 - B + (B * length) / averageLength));
