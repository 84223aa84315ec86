import { termsOf } from '#text';
import { CUES } from '../classifier/cues.js';
import type { Features } from '../classifier/features.js';
import { Weights } from '../classifier/weights.js';
import { anyPhrase } from '../language/words.js';
import type { Chunk, SourceText } from './candidate.js';
import { isAssent } from './claims.js';
import type { Reading } from './readings.js';
import { pointsBack } from './standalone.js';
import type { Statement } from './statements.js';

const SIGNS = {
  choosing: CUES.choosing,
  hedging: CUES.hedging,
  figure: CUES.figure,
  money: CUES.money,
  deadline: CUES.deadline,
  joint_plan:
    anyPhrase(`(?:we|it|that)(?:'ll| will| should| must| won't| shouldn't), we(?:'re| are) (?:not |just )?(?:going|aiming|using),
    we (?:don't |do not |just |only )?(?:want|need|have to|go|use|keep|take), let's, (?:has|have|got) to be`),
  assigning: anyPhrase(
    `you(?:'ll| will), you(?:'re| are) going to, will (?:\\w+ )?(?:work|look|take|be \\w+ing), work(?:ing)? on, come up with`,
  ),
  summing_up: anyPhrase(
    `recap, sum(?:mari[sz]e|mary| up), wrap up, to conclude, minutes, last meeting, requirements?`,
  ),
  excluding: anyPhrase(`no, not, \\w+n't, only, without, drop\\w*, instead`),
  personal: /^I\b|\b(?:my|me)\b/,
};

const logOdds = (chance: number): number => Math.log((chance + 0.02) / (1.02 - chance));

const tally = <Key>(counts: Map<Key, number>, key: Key, amount = 1): void =>
  void counts.set(key, (counts.get(key) ?? 0) + amount);

/**
 * Describes a statement by its kind and its place in the source, never by its topic, so that weights
 * fitted to meetings on one subject hold for others.
 */
export function signalsIn(source: SourceText, statements: Statement[]): (reading: Reading) => Features {
  const termCounts = new Map<string, number>();
  for (const { text } of statements) for (const term of new Set(termsOf(text))) tally(termCounts, term);

  const turnCounts = new Map<string | null, number>();
  const places = new Map<Chunk, number>();
  let length = 0;
  for (const chunk of source.chunks) {
    places.set(chunk, length);
    length += chunk.text.length;
  }
  // Whoever opens and closes a meeting is taken to chair it.
  for (const [chunk, start] of places) {
    if (start < length * 0.08 || start > length * 0.95) tally(turnCounts, chunk.speaker, chunk.text.length);
  }
  const chair = [...turnCounts].sort((one, other) => other[1] - one[1])[0]?.[0];

  return ({ statement, chances, confidence }) => {
    const { text, chunk, evidence } = statement;
    const terms = [...new Set(termsOf(text))];
    const recurring = terms.filter((term) => term.length > 4 && (termCounts.get(term) ?? 0) >= 4);
    const place = (places.get(chunk) ?? 0) / length;
    const signals = {
      bias: 1,
      worth_keeping: logOdds(confidence) / 2,
      decision: logOdds(chances.decision) / 2,
      commitment: logOdds(chances.commitment) / 2,
      fact: logOdds(chances.fact) / 2,
      terms: Math.log1p(Math.min(terms.length, 16)),
      recurring_terms: Math.log1p(Math.min(recurring.length, 6)),
      turn_length: Math.log(Math.min(chunk.text.length, 1_500) / 100),
      by_chair: Number(chunk.speaker === chair),
      place,
      closing: Number(place > 0.88),
      opens_with_so: Number(/^(?:\S+ ){0,2}so\b/i.test(evidence[0]?.quote ?? '')),
      assented: Number(isAssent(statement.reply)),
      points_back: Number(pointsBack(statement)),
      ...Object.fromEntries(Object.entries(SIGNS).map(([name, sign]) => [name, Number(sign.test(text))])),
    };
    return Object.entries(signals);
  };
}

let weights: Weights | undefined;

/** On a log-odds scale. */
export function usefulness(signals: Features): number {
  weights ??= Weights.read(new URL('usefulness-weights.tsv', import.meta.url));
  return weights.scores(signals)[0] ?? 0;
}
