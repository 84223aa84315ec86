import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { MemoryType } from '#contracts';
import { LlmFailure } from '../llm/failure.js';
import type { Llm } from '../llm/llm.js';
import { TYPE_GUIDE } from '../llm/type-guide.js';
import { capped, type Extracted, type Extraction, nameOfSpeaker, type SourceText } from './candidate.js';
import { grounder } from './grounding.js';
import { withoutRepeats } from './repeats.js';
import { sizeOfWindow, type Window, windowsOf } from './windows.js';

const EXTRACT = {
  name: 'memories',
  instructions: `You pick out what is worth remembering for months from a conversation, meeting or document: preferences, decisions, facts, corrections, commitments and lessons that people state.

Leave out small talk, one-off requests, ideas that were only floated, and whatever an assistant says that no person confirms. If nothing is left, answer with an empty list. Take nothing from "earlier", which is only there to help you understand "turns". Give at most 20 memories and no repeats.

For each memory:
- turn: the number of the turn that states it.
- quote: the words of that turn that state it, copied exactly.
- content: one sentence that makes sense alone, in the language of the quote. Use names in place of pronouns, and calendar dates in place of words such as "tomorrow", counting from the turn's date or else the source's.
- confidence: from 0 to 1, how sure you are that it is right and will matter later.

${TYPE_GUIDE}`,
  answer: z.object({
    memories: z.array(
      z.object({
        turn: z.number(),
        quote: z.string(),
        content: z.string(),
        type: MemoryType,
        confidence: z.number(),
      }),
    ),
  }),
};

const LONGEST_CONTENT = 1_000;
/** A window whose reply is cut off is read again in smaller ones, down to this size. */
const SMALLEST_WINDOW = 1_000;

const dayOf = (date: Date): string =>
  `${date.toLocaleDateString('en-GB', { weekday: 'long', timeZone: 'UTC' })} ${date.toISOString().slice(0, 10)}`;

function describe(window: Window, source: SourceText): object {
  const turns = (isNew: boolean) =>
    window
      .filter(({ is_new }) => is_new === isNew)
      .map((chunk) => ({
        turn: chunk.turn,
        speaker: nameOfSpeaker(source, chunk) ?? undefined,
        role: chunk.role ?? undefined,
        date: chunk.at ? dayOf(chunk.at) : undefined,
        text: chunk.text,
      }));
  return {
    kind: source.kind,
    title: source.title ?? undefined,
    date: dayOf(source.occurred_at),
    earlier: turns(false),
    turns: turns(true),
  };
}

export class LlmExtractor {
  /** When one window fails, the retry does not pay again for those before it. */
  private readonly progress = new LRUCache<string, Extracted[][]>({
    max: 100,
    ttl: 600_000,
    ttlAutopurge: true,
  });

  constructor(
    private readonly llm: Pick<Llm, 'ask'>,
    private readonly windowSize: number,
    private readonly timeoutMs: number,
  ) {}

  async extract(source: SourceText): Promise<Extraction> {
    const found = [...(this.progress.get(source.id) ?? [])];
    for (const window of windowsOf(source.chunks, this.windowSize).slice(found.length)) {
      found.push(await this.read(window, source));
      this.progress.set(source.id, [...found]);
    }
    this.progress.delete(source.id);
    return capped(withoutRepeats(found.flat().sort((one, other) => other.confidence - one.confidence)));
  }

  private async read(window: Window, source: SourceText): Promise<Extracted[]> {
    try {
      return await this.ask(window, source);
    } catch (error) {
      const isTooMuch =
        error instanceof LlmFailure && (error.code === 'cut_off' || error.code === 'too_long');
      if (!isTooMuch || sizeOfWindow(window) <= SMALLEST_WINDOW) throw error;
      const found: Extracted[] = [];
      for (const part of windowsOf(window, sizeOfWindow(window) * 0.6))
        found.push(...(await this.read(part, source)));
      return found;
    }
  }

  private async ask(window: Window, source: SourceText): Promise<Extracted[]> {
    const occasion = { workspaceId: source.workspace_id, signal: AbortSignal.timeout(this.timeoutMs) };
    const { memories } = await this.llm.ask(EXTRACT, describe(window, source), occasion);
    const ground = grounder(window);
    return memories.flatMap(({ turn, quote, content, type, confidence }) => {
      const evidence = ground(quote, turn);
      if (!evidence || content.trim() === '' || content.length > LONGEST_CONTENT) return [];
      return {
        content: content.trim(),
        type,
        confidence: Math.min(Math.max(confidence, 0), 1),
        evidence: [evidence],
      };
    });
  }
}
