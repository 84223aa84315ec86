import type { Chunk, Conversation } from '../formats/conversation.js';

const DEPENDS_ON_DATE =
  /\b(?:today|tonight|tomorrow|yesterday|(?<!every |each )(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:this|next|last|end of(?: the)?) (?:morning|afternoon|evening|night|day|weekend|week|month|quarter|year)|in \w{1,6} (?:day|week|month)s?|(?:day|week|month)s? (?:ago|from now))\b/i;

/** The source in which a chunk was seen before. */
export interface Occasion {
  session_id: string | null;
  occurred_at: Date;
}

const dayOf = (time: Date): number => Math.floor(time.getTime() / 86_400_000);

/** "I will send it tomorrow" is another promise in another session on another day. */
export function isSaidAgain(
  chunk: Chunk,
  { sessionId, occurredAt }: Conversation,
  earlier: Occasion,
): boolean {
  if (sessionId === earlier.session_id) return false;
  const then = dayOf(earlier.occurred_at);
  if (occurredAt && dayOf(occurredAt) === then) return false;
  // A log that has grown is dated by its last message, so its older ones are not new. Nor is a file with no date.
  const isAnotherDay = chunk.at
    ? dayOf(chunk.at) > then
    : occurredAt !== undefined || (sessionId !== undefined && dayOf(new Date()) !== then);
  return isAnotherDay && DEPENDS_ON_DATE.test(chunk.text);
}
