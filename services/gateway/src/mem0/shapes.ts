// Vouch's records in the shapes that mem0's clients expect.
import type { Candidate, Memory, MemoryVersion } from '#contracts';

/** Starts the session id of an `add` without a `run_id`. */
export const NO_RUN = 'mem0-add:';

export function toMem0(memory: Memory) {
  const { agent_id = null, app_id = null, ...metadata } = memory.metadata;
  const { session_id } = memory.provenance;
  const run_id = session_id?.startsWith(NO_RUN) ? null : session_id;
  return {
    id: memory.id,
    memory: memory.content,
    user_id: memory.subject,
    agent_id,
    app_id,
    run_id,
    session_id: run_id,
    metadata,
    categories: [...new Set([...memory.tags, memory.type])],
    created_at: memory.occurred_at,
    updated_at: memory.updated_at,
    expiration_date: memory.expires_at?.slice(0, 10) ?? null,
    replaced_by: memory.superseded_by,
  };
}

export const toResult = ({ id, content }: Memory, event: 'ADD' | 'UPDATE' | 'NOOP') => ({
  id,
  memory: content,
  data: { memory: content },
  event,
});

/** Vouch's own addition to mem0's answers: a proposal is not a memory, so it is never among `results`. */
export const toWaiting = ({ id, content, review_url }: Candidate) => ({ id, memory: content, review_url });

export function toHistory(versions: MemoryVersion[]) {
  return versions.map((version, index) => {
    const before = versions[index - 1];
    const old_memory = before?.is_current ? before.content : null;
    const { user_id, metadata, categories } = toMem0(version);
    return {
      id: `${version.id}:${version.version}`,
      memory_id: version.id,
      input: [],
      old_memory,
      new_memory: version.is_current ? version.content : null,
      event: !version.is_current ? 'DELETE' : old_memory === null ? 'ADD' : 'UPDATE',
      user_id,
      metadata,
      categories,
      created_at: version.updated_at,
      updated_at: version.updated_at,
    };
  });
}
