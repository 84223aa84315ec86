import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { failedWith } from '../llm/failure.js';
import type { Llm } from '../llm/llm.js';
import { capped, evidenceOf, type Extracted, type Extraction, type SourceText } from './candidate.js';
import { hasTimeOfDay } from './cited-days.js';
import { CitedTurns } from './faithfulness.js';
import { type Citation, grounder } from './grounding.js';
import { describeWindow, EXTRACT, EXTRACT_UNTRANSLATED, type LlmMemory } from './llm-prompt.js';
import { withoutRepeats } from './repeats.js';
import { sizeOfWindow, type Window, windowsOf } from './windows.js';

const LONGEST_CONTENT = 1_000;
const MOST_QUOTES = 6;
/** A window that is too much for the model is read again in smaller ones, down to this size. */
const SMALLEST_WINDOW = 1_000;
/** A quotation stands for something that the model got wrong, and needs a closer look. */
const MOST_CONFIDENCE_IN_QUOTATION = 0.7;

/** What became of one item of a reply. It has no candidate if the source does not bear it out. */
interface Checked {
  candidate?: Extracted;
  isTranslated?: boolean;
}

interface Progress {
  checked: Checked[];
  unread: Window[];
}

/** The end of the day, as for any deadline. One with an hour is left for governance to read in the wording. */
function dueAt({ type, due, content }: LlmMemory, cited: CitedTurns): Date | null {
  const day = z.iso.date().safeParse(due).data;
  if (type !== 'commitment' || !day || !cited.days.includes(day) || hasTimeOfDay(content)) return null;
  return new Date(`${day}T23:59:59.999Z`);
}

async function check(memory: LlmMemory, citations: Citation[], source: SourceText): Promise<Checked> {
  const cited = await CitedTurns.of(citations, source);
  const wording = memory.content.trim();
  const isWorded = wording !== '' && wording.length <= LONGEST_CONTENT;
  const isTranslated = isWorded && cited.areTranslatedBy(wording);
  const stands = isWorded && !isTranslated && cited.bearOut(wording);
  const content = stands ? wording : cited.quotation();
  if (content.length > LONGEST_CONTENT) return { isTranslated };
  const candidate = {
    content,
    type: memory.type,
    confidence: Math.min(Math.max(memory.confidence, 0), stands ? 1 : MOST_CONFIDENCE_IN_QUOTATION),
    evidence: citations.map(({ chunk, quote }) => evidenceOf(chunk, quote)),
    due_at: dueAt(memory, cited),
  };
  return { candidate, isTranslated };
}

/** Cuts all that is unread, since later windows would be too much as well. Nothing if the first gets no smaller. */
function shrunk(unread: Window[], failedSize: number): Window[] | undefined {
  const smaller = unread.flatMap((window) => windowsOf(window, Math.max(failedSize * 0.6, SMALLEST_WINDOW)));
  return smaller[0] && sizeOfWindow(smaller[0]) < failedSize ? smaller : undefined;
}

export class LlmExtractor {
  /** A retry neither pays again for the windows that were read, nor starts again at a size that failed. */
  private readonly interrupted = new LRUCache<string, Progress>({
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
    let { checked, unread } = this.interrupted.get(source.id) ?? {
      checked: [],
      unread: windowsOf(source.chunks, this.windowSize),
    };
    for (let window; (window = unread[0]);) {
      try {
        checked = [...checked, ...(await this.read(window, source))];
        unread = unread.slice(1);
      } catch (error) {
        const smaller =
          failedWith(error, 'cut_off', 'too_long', 'timeout') && shrunk(unread, sizeOfWindow(window));
        if (!smaller) {
          this.interrupted.set(source.id, { checked, unread });
          throw error;
        }
        unread = smaller;
      }
    }
    this.interrupted.delete(source.id);
    const found = checked.flatMap(({ candidate }) => candidate ?? []);
    return {
      ...capped(withoutRepeats(found.sort((one, other) => other.confidence - one.confidence))),
      ungrounded: checked.length - found.length,
    };
  }

  /** Asks once more after a translation. What is still translated then stands as a quotation. */
  private async read(window: Window, source: SourceText): Promise<Checked[]> {
    const first = await this.ask(EXTRACT, window, source);
    if (!first.some(({ isTranslated }) => isTranslated)) return first;
    const second = await this.ask(EXTRACT_UNTRANSLATED, window, source);
    return second.some(({ candidate }) => candidate) ? second : first;
  }

  private async ask(task: typeof EXTRACT, window: Window, source: SourceText): Promise<Checked[]> {
    const occasion = { workspaceId: source.workspace_id, signal: AbortSignal.timeout(this.timeoutMs) };
    const memories = await this.llm.ask(task, describeWindow(window, source), occasion);
    const ground = grounder(window);
    return Promise.all(
      memories.map(async (memory) => {
        const citations = ground([memory, ...memory.also].slice(0, MOST_QUOTES));
        return citations ? check(memory, citations, source) : {};
      }),
    );
  }
}
