import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { Controller } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Answers, type Asked } from '#bus';
import {
  checkTexts,
  Metadata,
  scanForInjection,
  type CallOutput,
  type TextKind,
  type Verdict,
} from '#contracts';
import { Settings } from '#platform';
import { cleanScanOf } from '#recall';
import { isInjection } from './injection/injection.js';
import { scannerVersion } from './injection/scanner-version.js';
import { read } from './reading/reading.js';
import type { Limits } from './refusals/refusal.js';
import { guardrailsSettings } from './settings.js';
import { verdictOn, verdictOnMetadata } from './verdict.js';

const TURN_MS = 2;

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
  private readonly scanner = scannerVersion();
  /** The same memories are recalled again and again. By hash, so that no text is kept. */
  private readonly scanned = new LRUCache<string, boolean>({ max: 20_000 });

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
      verdicts: await mapInTurns(input.texts, ({ text, kind }) => this.checkOne(text, kind)),
    };
  }

  @Answers(scanForInjection)
  async scan({ input }: Asked<typeof scanForInjection>): Promise<CallOutput<typeof scanForInjection>> {
    return { injected: await mapInTurns(input.texts, (text) => this.scanOnce(text)), scanner: this.scanner };
  }

  private checkOne(text: string, kind: TextKind | 'metadata'): Verdict {
    if (kind === 'metadata') return verdictOnMetadata(Metadata.parse(JSON.parse(text)));
    const verdict = verdictOn(text, kind, this.limits);
    const isCleanNote = kind === 'note' && !verdict.refusal && !verdict.flags.includes('injection');
    return isCleanNote ? { ...verdict, clean_scan: cleanScanOf(this.scanner, text) } : verdict;
  }

  private scanOnce(text: string): boolean {
    const key = cleanScanOf(this.scanner, text);
    const injected = this.scanned.get(key) ?? isInjection(read(text));
    this.scanned.set(key, injected);
    return injected;
  }
}
