import { type Choice, choose } from '../choosing/choose.js';
import { statementsOf } from '../choosing/statements.js';
import type { Models } from '../models.js';
import { loadGrammar } from '../wording/grammar.js';
import { standalone } from '../wording/standalone.js';
import { Voice } from '../wording/voice.js';
import { capped, type Extracted, type Extraction, type SourceText } from '../candidates/candidate.js';
import { withoutRepeats } from '../candidates/repeats.js';

/** Any long meeting is full of facts. What it decided and assigned comes first. */
const MINUTED_ODDS = 6;

function worthOf({ confidence, type }: Choice, { kind }: SourceText): number {
  const isMinuted = kind !== 'session' && (type === 'decision' || type === 'commitment');
  return (confidence / (1.001 - confidence)) * (isMinuted ? MINUTED_ODDS : 1);
}

export async function extractLocally(source: SourceText, models: Pick<Models, 'mark'>): Promise<Extraction> {
  const statements = statementsOf(source);
  const choices = await choose(statements, models);
  const candidates: Extracted[] = [];
  for (const choice of choices.sort((one, other) => worthOf(other, source) - worthOf(one, source))) {
    const voice = new Voice(source, choice.type, await loadGrammar());
    candidates.push({
      ...(await standalone(choice, voice, statements)),
      type: choice.type,
      confidence: Math.floor(choice.confidence * 100) / 100,
    });
  }
  return capped(withoutRepeats(candidates));
}
