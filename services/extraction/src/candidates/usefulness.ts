import { termsOf } from '#text';

import type { Features } from '../classifier/features.js';
import { Weights } from '../classifier/weights.js';
import { anyPhrase } from '../language/words.js';
import type { Chunk, SourceText } from './candidate.js';

import type { Reading } from './readings.js';
import { pointsBack } from './standalone.js';
import type { Statement } from './statements.js';

const SIGNS = {
  assigning:
    anyPhrase(`you(?:'ll| will), you(?:'re| are) going to, will (?:\\w+ )?(?:work|look|take|be \\w+ing),
    work(?:ing)? on, come up with`),
  about_us: anyPhrase(`we, our, let's`),
  about_you: anyPhrase('you, your'),
  about_others: anyPhrase('people, they, users'),
  about_me: /^I\b|\b(?:my|me)\b/,
};

export const logOdds = (chance: number): number => Math.log((chance + 0.02) / (1.02 - chance));

const lengthOf = (chunks: Chunk[]): number => chunks.reduce((sum, { text }) => sum + text.length, 0);

/** Whoever says most as a meeting opens and closes is taken to chair it. */
function chairOf(places: Map<Chunk, { share: number }>): string | null | undefined {
  const said = new Map<string | null, number>();
  for (const [{ speaker, text }, { share }] of places) {
    if (share < 0.08 || share > 0.95) said.set(speaker, (said.get(speaker) ?? 0) + text.length);
  }
  return [...said].sort((one, other) => other[1] - one[1])[0]?.[0];
}

/**
 * Describes a statement by its kind and its place in a meeting, never by its topic, so that weights fitted to
 * meetings on one subject hold for others.
 */
export function signalsIn({ chunks }: SourceText, statements: Statement[]): (reading: Reading) => Features {
  const termCounts = new Map<string, number>();
  for (const { text } of statements) {
    for (const term of new Set(termsOf(text))) termCounts.set(term, (termCounts.get(term) ?? 0) + 1);
  }
  const length = lengthOf(chunks);
  let before = 0;
  const places = new Map(
    chunks.map((chunk, index) => [
      chunk,
      { index, share: ((before += chunk.text.length) - chunk.text.length) / length },
    ]),
  );
  const chair = chairOf(places);
  const speakerNames = new Set(
    [...new Set(chunks.map(({ speaker }) => speaker ?? ''))].flatMap((name) => termsOf(name)),
  );

  return ({ statement, chances, confidence }) => {
    const { text, chunk } = statement;
    const terms = [...new Set(termsOf(text))];
    const recurring = terms.filter((term) => term.length > 4 && (termCounts.get(term) ?? 0) >= 4);
    const { index = 0, share = 0 } = places.get(chunk) ?? {};
    const around = chunks.slice(Math.max(0, index - 4), index + 5);
    return Object.entries({
      worth_keeping: logOdds(confidence) / 2,
      decision: logOdds(chances.decision) / 2,
      commitment: logOdds(chances.commitment) / 2,
      fact: logOdds(chances.fact) / 2,
      terms: Math.log1p(Math.min(terms.length, 16)),
      recurring_terms: Math.log1p(Math.min(recurring.length, 6)),
      names_someone: Number(terms.some((term) => speakerNames.has(term))),
      points_back: Number(pointsBack(statement)),
      turn_length: Math.log(Math.min(chunk.text.length, 1_500) / 100),
      length_of_turns_around: Math.log(lengthOf(around) / around.length / 80),
      length_of_replies: Math.log(lengthOf(chunks.slice(index + 1, index + 4)) / 80 + 0.1),
      by_chair: Number(chunk.speaker === chair),
      place: share,
      closing: Number(share > 0.88),
      ...Object.fromEntries(Object.entries(SIGNS).map(([name, sign]) => [name, Number(sign.test(text))])),
    });
  };
}

let weights: Weights | undefined;

/** How likely a statement of a meeting is to be minuted, on a logarithmic scale. */
export function usefulness(signals: Features): number {
  weights ??= Weights.read(new URL('usefulness-weights.tsv', import.meta.url));
  return weights.scores(signals)[0] ?? 0;
}
