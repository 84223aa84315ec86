import type { Features } from '../classifier/features.js';
import { type Models, zip } from '../models.js';
import { capped, type Extraction, type SourceText } from './candidate.js';
import { claimOf } from './claims.js';
import { bestFirst, importance, rankByTurn } from './ranking.js';
import { read, type Reading } from './readings.js';
import { withoutRepeats } from './repeats.js';
import { standalone } from './standalone.js';
import { type Statement, statementsOf } from './statements.js';
import { signalsIn, usefulness } from './usefulness.js';

/** Inference is most of the time taken, so in a long source only the most promising text is embedded. */
const EMBEDDED_CHARACTERS = 36_000;
const LEAST_CONFIDENCE = 0.55;
const LEAST_CHANCE_OF_TYPE = 0.3;
const MOST_CONFIDENCE = 0.95;

export interface Weighed extends Reading {
  signals: Features;
}

/** A fluent sentence that is a little like every type is usually none of them. */
const isWorthKeeping = ({ statement, confidence, chances, type }: Reading): boolean =>
  confidence >= LEAST_CONFIDENCE && (statement.isHalting || chances[type] >= LEAST_CHANCE_OF_TYPE);

function distinctClaims(statements: Statement[], source: SourceText): Statement[] {
  const claims = new Map<string, Statement>();
  for (const claim of statements.flatMap((statement) => claimOf(statement, source) ?? [])) {
    const key = `${claim.chunk.speaker} ${claim.text}`;
    if (!claims.has(key)) claims.set(key, claim);
  }
  return [...claims.values()];
}

/** Reads the claims of a source by their meaning. */
export async function weighClaims(source: SourceText, models: Pick<Models, 'embed'>): Promise<Weighed[]> {
  const statements = statementsOf(source);
  const signalsOf = signalsIn(source, statements);
  const byWordingAlone = bestFirst(distinctClaims(statements, source), (claim) => {
    const reading = read(claim);
    return source.kind === 'transcript' ? usefulness(signalsOf(reading)) : importance(reading);
  });
  let spent = 0;
  const shortlist = byWordingAlone.filter(({ text }) => (spent += text.length) <= EMBEDDED_CHARACTERS);
  if (shortlist.length === 0) return [];

  const texts = shortlist.map(({ text }) => text);
  return zip(shortlist, await models.embed(texts, 'background')).map(([claim, vector]) => {
    const reading = read(claim, vector);
    return { ...reading, signals: signalsOf(reading) };
  });
}

export async function chooseCandidates(
  weighed: Weighed[],
  source: SourceText,
  score = usefulness,
): Promise<Extraction> {
  const ranked =
    source.kind === 'transcript'
      ? rankByTurn(weighed, ({ signals }) => score(signals), isWorthKeeping)
      : bestFirst(weighed.filter(isWorthKeeping), importance);
  const candidates = await Promise.all(
    ranked.map(async ({ statement, type, confidence, chances }) => ({
      ...(await standalone(statement, type, source)),
      type,
      confidence: Math.round(Math.min((confidence + chances[type]) / 2, MOST_CONFIDENCE) * 100) / 100,
    })),
  );
  return capped(withoutRepeats(candidates));
}

export const extractLocally = async (
  source: SourceText,
  models: Pick<Models, 'embed'>,
): Promise<Extraction> => chooseCandidates(await weighClaims(source, models), source);
