import { type Choice, choose } from '../choosing/choose.js';
import { statementsOf } from '../choosing/statements.js';
import type { Models } from '../models.js';
import { loadGrammar } from '../wording/grammar.js';
import { standalone } from '../wording/standalone.js';
import { Voice } from '../wording/voice.js';
import { capped, type Extracted, type Extraction, type SourceText } from '../candidates/candidate.js';
import { withoutRepeats } from '../candidates/repeats.js';

/**
 * A long meeting is full of facts, early ideas and interjections. What it decided and assigned comes first, above all
 * when it was said late, by someone who held the floor.
 */
const BONUS = { minuted: 2, atTheEnd: 4, longTurn: 2 };

function worthOf({ confidence, type, excerpts }: Choice, { kind, chunks }: SourceText): number {
  const logOdds = Math.log(confidence / (1.001 - confidence));
  if (kind === 'session') return logOdds;
  const minuted = BONUS.minuted * Number(type === 'decision' || type === 'commitment');
  if (kind !== 'transcript') return logOdds + minuted;
  const { turn, text } = excerpts[0].statement.chunk;
  const progress = turn / ((chunks.at(-1)?.turn ?? 0) + 1);
  return logOdds + minuted + BONUS.atTheEnd * progress + BONUS.longTurn * Math.log(text.length);
}

/** A meeting's few places go to as many turns as they can, before any turn gets a second. */
function ranked(choices: Choice[], source: SourceText): Choice[] {
  const byWorth = choices.toSorted((one, other) => worthOf(other, source) - worthOf(one, source));
  if (source.kind !== 'transcript') return byWorth;
  const bestOfTurn = new Map(
    byWorth.toReversed().map((choice) => [choice.excerpts[0].statement.chunk.turn, choice]),
  );
  const best = new Set(bestOfTurn.values());
  return byWorth.toSorted((one, other) => Number(best.has(other)) - Number(best.has(one)));
}

export async function extractLocally(source: SourceText, models: Pick<Models, 'mark'>): Promise<Extraction> {
  const statements = statementsOf(source);
  const choices = await choose(statements, models);
  const grammar = await loadGrammar();
  const candidates: Extracted[] = [];
  for (const choice of ranked(choices, source)) {
    const voice = new Voice(source, choice.type, grammar);
    candidates.push({
      ...(await standalone(choice, voice, statements)),
      type: choice.type,
      confidence: Math.floor(choice.confidence * 100) / 100,
    });
  }
  return capped(withoutRepeats(candidates));
}
