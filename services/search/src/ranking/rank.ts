import type { Tier } from '#contracts';
import { termsOf } from '#text';
import { saturated, termWeights, type WordStatistics } from './bm25.js';
import { hasIdentifier, isMatch, type Floor } from './floor.js';
import { closenessTo, DAY_MS } from './period.js';
import type { Query } from './query.js';

/** What each signal adds at most, on the scale of a cosine. */
const WEIGHTS = { words: 0.7, period: 0.5, speaker: 0.3, timeWording: 0.2, recency: 0.08, notCold: 0.08 };
const RECENCY_HALF_LIFE_MS = 60 * DAY_MS;

/** The share of a word that a turn borrows from the turns before it and after it, the nearest first. */
const WORDS_LENT = { before: [0.9, 0.7], after: [0.6, 0.5] };
/** How far an answer's meaning is drawn up towards that of the turn it answers. */
const MEANING_LENT = 0.8;
export const NEIGHBOURS_EACH_WAY = WORDS_LENT.before.length;

const TIME_WORDING =
  /\b(?:yesterday|today|tonight|tomorrow|ago|recently|since|weekend|(?:week|month|year)s?|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:last|next|this) (?:night|spring|summer|autumn|fall|winter)|20\d\d)\b/i;

export interface Candidate {
  id: string;
  seq: number;
  /** The start of its text. */
  opening: string;
  tier: Tier;
  occurredAt: number;
  length: number;
  frequencies: ReadonlyMap<string, number>;
  /** Undefined when the search is by words alone. */
  similarity: number | undefined;
  /** Set only for a turn of a conversation, as is the `seq` of the turn before it. */
  speaker: string | null;
  previousSeq: number | null;
}

export interface Ranked {
  id: string;
  score: number;
}

/** A candidate by its own evidence. */
interface Evidence {
  candidate: Candidate;
  meaning: number;
  /** The BM25 score of each term of the query. */
  words: number[];
  matches: boolean;
  before?: Evidence;
  after?: Evidence;
}

function weigh(query: Query, candidates: Candidate[], statistics: WordStatistics, floor: Floor): Evidence[] {
  const weights = termWeights(query.terms, statistics);
  const bySeq = new Map<number | null, Evidence>();
  for (const candidate of candidates) {
    const frequencies = query.terms.map((term) => candidate.frequencies.get(term) ?? 0);
    const coverage = weights.reduce((sum, weight, term) => (frequencies[term] ? sum + weight : sum), 0);
    bySeq.set(candidate.seq, {
      candidate,
      meaning: Math.max(0, candidate.similarity ?? 0),
      words: weights.map(
        (weight, term) => weight * saturated(frequencies[term] ?? 0, candidate.length, statistics),
      ),
      matches: query.isIdentifier ? hasIdentifier(frequencies) : isMatch(candidate, coverage, floor),
    });
  }
  for (const evidence of bySeq.values()) {
    const before = bySeq.get(evidence.candidate.previousSeq);
    if (!before?.candidate.speaker || !evidence.candidate.speaker) continue;
    evidence.before = before;
    before.after = evidence;
  }
  return [...bySeq.values()];
}

/** A candidate itself and the turns round it, each with the share that it lends. */
function surroundings(evidence: Evidence): { lender: Evidence; share: number }[] {
  const found = [{ lender: evidence, share: 1 }];
  for (const direction of ['before', 'after'] as const) {
    let lender: Evidence | undefined = evidence;
    for (const share of WORDS_LENT[direction]) {
      lender = lender?.[direction];
      if (lender) found.push({ lender, share });
    }
  }
  return found;
}

function circumstances(query: Query, candidate: Candidate, namedSpeakers: Set<string | null>): number {
  const age = Math.max(0, query.now - candidate.occurredAt);
  return (
    WEIGHTS.recency * 0.5 ** (age / RECENCY_HALF_LIFE_MS) +
    WEIGHTS.notCold * Number(candidate.tier !== 'cold') +
    WEIGHTS.speaker * Number(namedSpeakers.has(candidate.speaker)) +
    WEIGHTS.period * (query.period ? closenessTo(query.period, candidate.occurredAt) : 0) +
    WEIGHTS.timeWording *
      Number(query.asksWhen && candidate.speaker !== null && TIME_WORDING.test(candidate.opening))
  );
}

/** The real matches, best first. A turn also matches through the turns round it; a note stands alone. */
export function rank(
  query: Query,
  candidates: Candidate[],
  statistics: WordStatistics,
  floor: Floor,
): Ranked[] {
  const speakers = [...new Set(candidates.flatMap(({ speaker }) => speaker ?? []))];
  const namedSpeakers = new Set(
    speakers.filter((name) => termsOf(name).some((term) => query.terms.includes(term))),
  );

  return weigh(query, candidates, statistics, floor)
    .flatMap((evidence) => {
      const around = surroundings(evidence);
      if (!around.some(({ lender }) => lender.matches)) return [];
      const { candidate, meaning, before } = evidence;
      const words = query.terms.reduce(
        (sum, _, term) =>
          sum + Math.max(...around.map(({ lender, share }) => share * (lender.words[term] ?? 0))),
        0,
      );
      const lentMeaning = MEANING_LENT * Math.max(0, (before?.meaning ?? 0) - meaning);
      const score =
        meaning + lentMeaning + WEIGHTS.words * words + circumstances(query, candidate, namedSpeakers);
      return { id: candidate.id, seq: candidate.seq, score };
    })
    .sort((a, b) => b.score - a.score || b.seq - a.seq);
}
