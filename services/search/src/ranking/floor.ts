/** The cosine from which a memory matches by meaning alone. */
export type Floor = number;

/** Chat is vaguer than notes are, and lies nearer to any query. */
const TURN_MARGIN = 0.05;
const COVERAGE_WEIGHT = 0.5;
const NEARLY_ALL = 0.9;
const ENOUGH_BY_WORDS_ALONE = 0.25;

/** The more memories there are, the nearer the nearest comes by chance. */
export const defaultFloor = (memories: number): Floor => Math.min(0.33, 0.26 + 0.015 * Math.log1p(memories));

/** `coverage` is the share of the query's words that the memory has, each weighed by its rarity. */
export function isMatch(
  { similarity, speaker }: { similarity: number | undefined; speaker: string | null },
  coverage: number,
  floor: Floor,
): boolean {
  if (similarity === undefined) return coverage >= ENOUGH_BY_WORDS_ALONE;
  // Squared, so that one shared word of several counts for little.
  const evidence = similarity + COVERAGE_WEIGHT * coverage ** 2;
  return coverage >= NEARLY_ALL || evidence >= floor + (speaker === null ? 0 : TURN_MARGIN);
}

/** An identifier's terms are its parts and then the whole. Inside a link or a longer name, only the parts stand. */
export const hasIdentifier = (frequencies: number[]): boolean =>
  Boolean(frequencies.at(-1)) || (frequencies.length > 1 && frequencies.slice(0, -1).every(Boolean));
