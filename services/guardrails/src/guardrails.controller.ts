import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { Controller } from '@nestjs/common';
import { Answers, type Asked } from '#bus';
import { checkTexts, scanForInjection, type CallOutput } from '#contracts';
import { Settings } from '#platform';
import { isInjection } from './injection/injection.js';
import { read } from './reading/reading.js';
import type { Limits } from './refusals/refusal.js';
import { guardrailsSettings } from './settings.js';
import { verdictOn } from './verdict.js';

const TURN_MS = 10;

/** A large batch pauses between texts, so that it does not hold up the scans of other people's recalls. */
async function mapInTurns<Item, Result>(items: Item[], map: (item: Item) => Result): Promise<Result[]> {
  const results: Result[] = [];
  let turnEnds = performance.now() + TURN_MS;
  for (const item of items) {
    if (performance.now() > turnEnds) {
      await yieldToOthers();
      turnEnds = performance.now() + TURN_MS;
    }
    results.push(map(item));
  }
  return results;
}

@Controller()
export class GuardrailsController {
  private readonly limits: Limits;

  constructor(settings: Settings) {
    const values = settings.read(guardrailsSettings);
    this.limits = {
      note: values.VOUCH_MAX_NOTE_CHARS,
      document: values.VOUCH_MAX_DOCUMENT_CHARS,
      transcript: values.VOUCH_MAX_TRANSCRIPT_CHARS,
    };
  }

  @Answers(checkTexts)
  async check({ input }: Asked<typeof checkTexts>): Promise<CallOutput<typeof checkTexts>> {
    return {
      verdicts: await mapInTurns(input.texts, ({ text, kind }) => verdictOn(text, kind, this.limits)),
    };
  }

  @Answers(scanForInjection)
  async scan({ input }: Asked<typeof scanForInjection>): Promise<CallOutput<typeof scanForInjection>> {
    return { injected: await mapInTurns(input.texts, (text) => isInjection(read(text))) };
  }
}
