import type { MemoryType } from '#contracts';

export type Reader = 'search' | 'context';

/** Thresholds on a memory's closeness to the query: its calibrated similarity, and a share for its words. */
export interface Floors {
  /** A query is on topic when one memory comes this close. Off topic, it matches nothing. */
  one: number;
  /** Or when the closest few do on average, which tells a loose paraphrase from chance better than any one can. */
  few: number;
  /** On topic, a match comes this close, and within this share of the closest. */
  least: number;
  shareOfClosest: number;
  /** Only this close does a match come after the first results, so a question that nothing answers gets few. */
  strong: number;
  /** No floor is higher than this for a preference, rule or lesson: the tasks that could break one are worded otherwise. */
  rule: number;
}

const CLOSEST_FEW = 4;
const FIRST_RESULTS = 5;

const COVERAGE_WEIGHT = 0.3;
const NEARLY_ALL = 0.9;
const ENOUGH_BY_WORDS_ALONE = 0.25;

const RULE_TYPES: MemoryType[] = ['preference', 'process', 'lesson', 'correction'];

/** A person reads search results, and wants few. A model reads a context, and is worse off for what it lacks. */
const FLOORS: Record<Reader, Floors> = {
  search: { one: 0.2, rule: 1, few: 0.11, least: 0.05, strong: 0.31, shareOfClosest: 0.3 },
  context: { one: 0.11, rule: 0.07, few: 0.085, least: 0, strong: 0, shareOfClosest: 0.25 },
};

export function floorsFor(reader: Reader, memories: number): Floors {
  // The more memories there are, the nearer the nearest comes by chance.
  const chance = Math.min(0.15, 0.003 * Math.log1p(memories) ** 2);
  const { one, rule, few, least, strong, shareOfClosest } = FLOORS[reader];
  return {
    one: one + chance,
    rule: rule + chance,
    few: few + chance,
    least: least + chance,
    strong: Math.max(strong, least + chance),
    shareOfClosest,
  };
}

/** For an operator who sets the floor. */
export const oneFloor = (floor: number): Floors => ({
  one: floor,
  rule: floor,
  few: floor,
  least: floor,
  strong: floor,
  shareOfClosest: 0,
});

export interface Contender {
  type: MemoryType;
  closeness: number;
  /** It matches by its words, whatever its meaning. */
  isLiteral: boolean;
}

/** `coverage` is the share of the query's words that the memory has, each weighed by its rarity. */
export function closenessOf(similarity: number | undefined, coverage: number): Omit<Contender, 'type'> {
  if (similarity === undefined) return { closeness: -Infinity, isLiteral: coverage >= ENOUGH_BY_WORDS_ALONE };
  // Squared, so that one shared word of several counts for little.
  return { closeness: similarity + COVERAGE_WEIGHT * coverage ** 2, isLiteral: coverage >= NEARLY_ALL };
}

/** Of contenders in the order of their rank, those that are real matches. */
export function aboveFloors<One extends Contender>(
  ranked: One[],
  floors: Floors,
): (One & { isStrong: boolean })[] {
  const closest = ranked
    .map(({ closeness }) => Math.max(0, closeness))
    .sort((a, b) => b - a)
    .slice(0, CLOSEST_FEW);
  const reaches = ({ type, closeness, isLiteral }: Contender, floor: number) =>
    isLiteral || closeness >= (RULE_TYPES.includes(type) ? Math.min(floor, floors.rule) : floor);
  const meanOfFew = closest.reduce((sum, closeness) => sum + closeness, 0) / CLOSEST_FEW;
  if (meanOfFew < floors.few && !ranked.some((contender) => reaches(contender, floors.one))) return [];

  // Weak matches are guesses, and one who finds the very words that they typed needs none.
  const lowest = ranked.some(({ isLiteral }) => isLiteral) ? floors.strong : floors.least;
  const least = Math.max(lowest, floors.shareOfClosest * (closest[0] ?? 0));
  const matches = ranked.filter((contender) => reaches(contender, least));
  return withoutWeakTail(matches.map((match) => ({ ...match, isStrong: reaches(match, floors.strong) })));
}

export const withoutWeakTail = <Match extends { isStrong?: boolean }>(matches: Match[]): Match[] =>
  matches.filter(({ isStrong }, position) => isStrong || position < FIRST_RESULTS);

/** An identifier's terms are its parts and then the whole. Inside a link or a longer name, only the parts stand. */
export const hasIdentifier = (frequencies: number[]): boolean =>
  Boolean(frequencies.at(-1)) || (frequencies.length > 1 && frequencies.slice(0, -1).every(Boolean));
