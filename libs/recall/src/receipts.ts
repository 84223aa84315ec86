import type { NewEvent } from '#bus';
import { actorOf, type Caller } from '#policy';

/** The receipt of a recall, for `Outbox.record` before the answer leaves. An empty answer needs none. */
export function receiptFor(
  caller: Caller,
  via: string,
  memories: { id: string; version: number }[],
  sessionId?: string,
): NewEvent[] {
  if (memories.length === 0) return [];
  const data = {
    via,
    session_id: sessionId ?? null,
    memories: memories.map(({ id, version }) => ({ id, version })),
  };
  return [
    { name: 'recall.served', workspace: caller.workspace, actor: actorOf(caller), targetId: null, data },
  ];
}
