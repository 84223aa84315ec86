import type { Features } from '../classifier/features.js';
import { type Models, zip } from '../models.js';
import { capped, type Chunk, type Extraction, type SourceText } from './candidate.js';
import { claimOf } from './claims.js';
import { read, type Reading } from './readings.js';
import { withoutRepeats } from './repeats.js';
import { standalone } from './standalone.js';
import { type Statement, statementsOf } from './statements.js';
import { signalsIn, usefulness } from './usefulness.js';

/** Inference is most of the time taken, so in a long source only the most promising text is embedded. */
const EMBEDDED_CHARACTERS = 36_000;
const LEAST_CONFIDENCE = 0.55;
/** What a statement loses for each better one from its turn, so that one monologue does not fill the list. */
const CROWDING_PENALTY = 1.5;

export interface Weighed extends Reading {
  signals: Features;
}

const bestFirst = <Item>(items: Item[], score: (item: Item) => number): Item[] =>
  items
    .map((item) => ({ item, score: score(item) }))
    .sort((one, other) => other.score - one.score)
    .map(({ item }) => item);

function withinBudget(ranked: Statement[]): Statement[] {
  let spent = 0;
  return ranked.filter(({ text }) => (spent += text.length) <= EMBEDDED_CHARACTERS);
}

/** Reads the claims of a source by their meaning. */
export async function weighClaims(source: SourceText, models: Pick<Models, 'embed'>): Promise<Weighed[]> {
  const statements = statementsOf(source);
  const signalsOf = signalsIn(source, statements);
  const claims = statements.flatMap((statement) => claimOf(statement, source) ?? []);
  const distinct = [
    ...new Map(claims.toReversed().map((claim) => [`${claim.chunk.speaker} ${claim.text}`, claim])).values(),
  ].reverse();
  const shortlist = withinBudget(bestFirst(distinct, (claim) => usefulness(signalsOf(read(claim, source)))));
  if (shortlist.length === 0) return [];

  const vectors = await models.embed(
    shortlist.map(({ text }) => text),
    'background',
  );
  return zip(shortlist, vectors).map(([claim, vector]) => {
    const reading = read(claim, source, vector);
    return { ...reading, signals: signalsOf(reading) };
  });
}

export async function chooseCandidates(
  weighed: Weighed[],
  source: SourceText,
  score = usefulness,
): Promise<Extraction> {
  const worthKeeping = weighed.filter(({ confidence }) => confidence >= LEAST_CONFIDENCE);
  const takenFrom = new Map<Chunk, number>();
  const ranked = bestFirst(
    bestFirst(worthKeeping, ({ signals }) => score(signals)),
    ({ signals, statement: { chunk } }) => {
      const taken = takenFrom.get(chunk) ?? 0;
      takenFrom.set(chunk, taken + 1);
      return score(signals) - (source.kind === 'transcript' ? taken * CROWDING_PENALTY : 0);
    },
  );
  const candidates = await Promise.all(
    ranked.map(async ({ statement, type, confidence }) => ({
      ...(await standalone(statement, type, source)),
      type,
      confidence: Math.round(Math.min(confidence, 0.95) * 100) / 100,
    })),
  );
  return capped(withoutRepeats(candidates));
}

export const extractLocally = async (
  source: SourceText,
  models: Pick<Models, 'embed'>,
): Promise<Extraction> => chooseCandidates(await weighClaims(source, models), source);
