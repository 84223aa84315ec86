import { Controller } from '@nestjs/common';
import { z } from 'zod';
import { Answers, type Asked } from '#bus';
import { type CallOutput, describeNotes, MemoryType } from '#contracts';
import { Llm } from '../llm/llm.js';
import { TYPE_GUIDE } from '../llm/type-guide.js';
import { Models, zip } from '../models.js';
import { classifyNotes, LONGEST_SUMMARY, shortened, summarise } from './describe-locally.js';

const DESCRIBE = {
  name: 'descriptions',
  instructions: `For each workplace note, give its index, its type and a summary: one sentence of at most 25 words, in the note's language, with nothing that the note does not say.

${TYPE_GUIDE}`,
  answer: z.object({
    items: z.array(z.object({ index: z.number(), type: MemoryType, summary: z.string() })),
  }),
};

/** The rest of the call's deadline is for the local fallback. */
const LLM_TIME_MS = describeNotes.deadlineMs / 2;

@Controller()
export class NotesController {
  constructor(
    private readonly llm: Llm,
    private readonly models: Models,
  ) {}

  @Answers(describeNotes)
  async describe({ input }: Asked<typeof describeNotes>): Promise<CallOutput<typeof describeNotes>> {
    const { notes, workspace_id: workspaceId } = input;
    const advice = await this.llm.advise(DESCRIBE, notes, {
      workspaceId,
      signal: AbortSignal.timeout(LLM_TIME_MS),
    });
    const untyped = notes.filter((note) => note.classify && !advice.has(note));
    const texts = untyped.map(({ text }) => text);
    const types = new Map(zip(untyped, await classifyNotes(texts, this.models)));

    return {
      descriptions: notes.map((note) => {
        const advised = advice.get(note);
        const summary = note.text.length > LONGEST_SUMMARY && advised?.summary.trim();
        return {
          type: note.classify ? (advised?.type ?? types.get(note) ?? null) : null,
          summary: summary ? shortened(summary) : summarise(note.text),
        };
      }),
    };
  }
}
