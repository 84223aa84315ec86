import type { MemoryType, Tier } from '#contracts';
import { saturated, termWeights, type WordStatistics } from './bm25.js';
import { aboveFloors, closenessOf, hasIdentifier, type Floors, type Reader } from './floor.js';
import { closenessTo, DAY_MS } from './period.js';
import type { Query } from './query.js';

/** What each signal adds at most, on the scale of a similarity. */
const WEIGHTS = { period: 0.4, type: 0.25, timeWording: 0.1, recency: 0.03, notCold: 0.06 };
/** The more memories there are, the more of them are alike in meaning, and the more their words must decide. */
const weightOfWords = (memories: number): number =>
  Math.min(0.7, Math.max(0.25, 0.022 * Math.log1p(memories) ** 2));
/** Among many facts on a task's topic, a context must have room for how it is to be done. More would crowd them out. */
const GUIDANCE = { most: 3, weight: 0.22 };
const GUIDING_TYPES: MemoryType[] = ['preference', 'process'];
const RECENCY_HALF_LIFE_MS = 60 * DAY_MS;

/** The share of a word that a memory borrows from those before and after it in its session, the nearest first. */
const WORDS_LENT = { before: [0.75, 0.55], after: [0.5, 0.4] };
/** How far an answer's meaning is drawn up towards that of the question before it. */
const MEANING_LENT = 0.7;
export const NEIGHBOURS_EACH_WAY = WORDS_LENT.before.length;

const TIME_WORDING =
  /\b(?:yesterday|today|tonight|tomorrow|ago|recently|since|weekend|(?:week|month|year)s?|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:last|next|this) (?:night|spring|summer|autumn|fall|winter)|20\d\d)\b/i;

/** A memory that words or meaning nominated, or one beside it in its session. */
export interface Nominee {
  id: string;
  seq: number;
  /** The `seq` of the memory before it in its session. */
  previousSeq: number | null;
  /** The start of its text. */
  opening: string;
  type: MemoryType;
  tier: Tier;
  occurredAt: number;
  length: number;
  frequencies: ReadonlyMap<string, number>;
  /** Undefined when the search is by words alone. */
  similarity: number | undefined;
}

export interface Ranked {
  id: string;
  score: number;
  isStrong: boolean;
}

/** A nominee by its own evidence. */
interface Evidence {
  nominee: Nominee;
  meaning: number;
  /** The BM25 score of each term of the query. */
  words: number[];
  closeness: number;
  isLiteral: boolean;
  before?: Evidence;
  after?: Evidence;
}

function weigh(query: Query, nominees: Nominee[], statistics: WordStatistics): Evidence[] {
  const weights = termWeights(query.terms, statistics);
  const bySeq = new Map<number | null, Evidence>();
  for (const nominee of nominees) {
    const frequencies = query.terms.map((term) => nominee.frequencies.get(term) ?? 0);
    const coverage = weights.reduce((sum, weight, term) => (frequencies[term] ? sum + weight : sum), 0);
    bySeq.set(nominee.seq, {
      nominee,
      meaning: Math.max(0, nominee.similarity ?? 0),
      words: weights.map(
        (weight, term) => weight * saturated(frequencies[term] ?? 0, nominee.length, statistics),
      ),
      ...closenessOf(nominee.similarity, coverage),
      ...(query.isIdentifier && { isLiteral: hasIdentifier(frequencies) }),
    });
  }
  for (const evidence of bySeq.values()) {
    evidence.before = bySeq.get(evidence.nominee.previousSeq);
    if (evidence.before) evidence.before.after = evidence;
  }
  return [...bySeq.values()];
}

/** For each term of the query, the best of its own score and what those round it lend. */
function wordScore(evidence: Evidence): number {
  let best = evidence.words;
  for (const direction of ['before', 'after'] as const) {
    let lender: Evidence | undefined = evidence;
    for (const share of WORDS_LENT[direction]) {
      lender = lender?.[direction];
      const lent = lender?.words ?? [];
      best = best.map((score, term) => Math.max(score, share * (lent[term] ?? 0)));
    }
  }
  return best.reduce((sum, score) => sum + score, 0);
}

function circumstances(query: Query, nominee: Nominee): number {
  const age = Math.max(0, query.now - nominee.occurredAt);
  return (
    WEIGHTS.recency * 0.5 ** (age / RECENCY_HALF_LIFE_MS) +
    WEIGHTS.notCold * Number(nominee.tier !== 'cold') +
    WEIGHTS.type * Number(query.types.includes(nominee.type)) +
    WEIGHTS.period * (query.period ? closenessTo(query.period, nominee.occurredAt) : 0) +
    WEIGHTS.timeWording * Number(query.asksWhen && TIME_WORDING.test(nominee.opening))
  );
}

/** What follows a question in its session is taken for the answer, and matches when the question does. */
function scored(query: Query, evidence: Evidence, { memories }: WordStatistics) {
  const { nominee, meaning, before } = evidence;
  const question = before?.nominee.opening.includes('?') ? before : undefined;
  const lentMeaning = MEANING_LENT * Math.max(0, (question?.meaning ?? 0) - meaning);
  return {
    id: nominee.id,
    seq: nominee.seq,
    type: nominee.type,
    closeness: Math.max(evidence.closeness, question?.closeness ?? -Infinity),
    isLiteral: evidence.isLiteral,
    score:
      meaning + lentMeaning + weightOfWords(memories) * wordScore(evidence) + circumstances(query, nominee),
  };
}

type Scored = ReturnType<typeof scored>;
const bestFirst = (one: Scored, other: Scored): number => other.score - one.score || other.seq - one.seq;

/** The real matches, best first. */
export function rank(
  query: Query,
  nominees: Nominee[],
  statistics: WordStatistics,
  floors: Floors,
  reader: Reader,
): Ranked[] {
  const matches = weigh(query, nominees, statistics)
    .map((evidence) => scored(query, evidence, statistics))
    .sort(bestFirst);
  if (reader === 'context') {
    const guiding = matches.filter(({ type }) => GUIDING_TYPES.includes(type));
    for (const match of guiding.slice(0, GUIDANCE.most)) match.score += GUIDANCE.weight;
  }
  return aboveFloors(matches.sort(bestFirst), floors);
}
