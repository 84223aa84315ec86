import { z } from 'zod';
import type { Memory } from '#contracts';
import { readRows } from '../eval/data.js';
import type { Workspace } from '../../testing/index.js';

const BATCH = 100;
const UNANSWERABLE = 5;

const Turn = z.object({ id: z.string(), speaker: z.string(), text: z.string() });
const Conversation = z.object({
  id: z.string(),
  sessions: z.array(z.object({ id: z.string(), at: z.string(), turns: z.array(Turn) })),
  questions: z.array(z.object({ question: z.string(), category: z.int(), evidence: z.array(z.string()) })),
});
export type Conversation = z.infer<typeof Conversation>;

/** The conversations, with only those questions that have an answer and evidence for it. */
export const readConversations = (): Conversation[] =>
  readRows('locomo.jsonl', Conversation).map((conversation) => ({
    ...conversation,
    questions: conversation.questions.filter(
      ({ category, evidence }) => category !== UNANSWERABLE && evidence.length > 0,
    ),
  }));

/** Stores each turn as a quick note in a scope of the conversation's name. Returns each turn's memory id. */
export async function storeConversation(owner: Workspace, { id: scope, sessions }: Conversation) {
  await owner.addScope(scope);
  const turns = sessions.flatMap((session) => session.turns.map((turn) => ({ session, turn })));
  const memoryIds = new Map<string, string>();
  for (let start = 0; start < turns.length; start += BATCH) {
    const batch = turns.slice(start, start + BATCH);
    const items = batch.map(({ session, turn }) => ({
      content: `${turn.speaker}: ${turn.text}`,
      scope,
      quick: true,
      session_id: session.id,
      occurred_at: session.at,
    }));
    const stored = await owner.ok.post<{ items: { memory?: Memory }[] }>('/memories/batch', { items });
    for (const [position, { turn }] of batch.entries()) {
      const answer = stored.items[position];
      if (!answer?.memory) throw new Error(`${scope} ${turn.id} was not stored: ${JSON.stringify(answer)}`);
      memoryIds.set(turn.id, answer.memory.id);
    }
  }
  return memoryIds;
}
