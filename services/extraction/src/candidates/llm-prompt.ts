import { z } from 'zod';
import { MemoryType } from '#contracts';
import { TYPE_GUIDE } from '../llm/type-guide.js';
import { nameOfSpeaker, type SourceText } from './candidate.js';
import { isoDay } from './cited-days.js';
import type { Window } from './windows.js';

const Quote = z.object({ turn: z.number().catch(-1), quote: z.string() });

const Memory = Quote.extend({
  also: z.array(Quote).catch([]),
  content: z.string(),
  type: MemoryType,
  due: z.string().nullable().catch(null),
  confidence: z.number(),
});
export type LlmMemory = z.infer<typeof Memory>;

export const EXTRACT = {
  name: 'memories',
  instructions: `You pick out what is worth remembering for months from a conversation, meeting or document: preferences, standing instructions ("from now on ..."), decisions, facts (also those said in passing), events with their dates, corrections, commitments and lessons.

What an assistant says counts only once a person confirms or chooses it, as with a fix that worked or "go with 2". Then state the cause and fix, or the option chosen.

Leave out:
- small talk, one-off requests, boilerplate, and tasks that are struck out or ticked off;
- hypotheticals, role-play, ideas that were only floated, and advice that was turned down;
- someone else's text that a speaker pasted or had drafted: its "I" is not the speaker;
- whatever a person asks not to be remembered, and that request itself.
Do keep a person's report that something promised earlier is now done.

"earlier" was read before: use it only to understand "turns". Give at most 20 memories and no repeats, or an empty list.

For each memory:
- turn, quote: the number of the person's turn in "turns" that states or confirms it, and those words, copied exactly.
- also: exact quotes of up to 3 other turns that it rests on, such as the question answered, the assistant's words that were confirmed, or the turn that gives a name. Never an assistant's later reply. Usually empty.
- content: one short sentence that makes sense alone, in the language of the quote. Use names in place of pronouns, and YYYY-MM-DD in place of words such as "tomorrow", counting from the turn's date or else the source's. Every other name, figure and negation must be in the turns that you quote, as written there, or be a speaker's name.
- due: a commitment's deadline as YYYY-MM-DD, else null.
- confidence: from 0 to 1, how sure you are that it is right and will matter later.

${TYPE_GUIDE}
A standing instruction is a preference, and an event is a fact.`,
  answer: z.object({ memories: z.array(Memory) }),
};

export const EXTRACT_UNTRANSLATED = {
  ...EXTRACT,
  instructions: `${EXTRACT.instructions}

Do not translate. Write each content in the same language as its quote, even though these instructions are in English.`,
};

const dayOf = (date: Date): string =>
  `${date.toLocaleDateString('en-GB', { weekday: 'long', timeZone: 'UTC' })} ${isoDay(date)}`;

/** The data that the prompt speaks of. */
export function describeWindow(window: Window, source: SourceText): object {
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
