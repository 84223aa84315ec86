import type { Memory } from '#contracts';
import type { History } from '../eval/histories.js';
import type { Workspace } from '../../testing/index.js';

const BATCH = 100;

/** Stores each turn as a quick note in a scope of the conversation's name. Returns each turn's memory id. */
export async function storeConversation(owner: Workspace, { id: scope, sessions }: History) {
  await owner.addScope(scope);
  const turns = sessions.flatMap((session) => session.messages.map((turn) => ({ session, turn })));
  const memoryIds = new Map<string, string>();
  for (let start = 0; start < turns.length; start += BATCH) {
    const batch = turns.slice(start, start + BATCH);
    const items = batch.map(({ session, turn }) => ({
      content: `${turn.name}: ${turn.content}`,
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
