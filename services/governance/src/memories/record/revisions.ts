import { MemoryChange, Named, Provenance, type MemoryRow, type Versioned } from '#contracts';
import type { Caller } from '#policy';
import { VersionEntity } from '../../entities/index.js';
import { WorkspaceTransaction } from '../../shared/index.js';

export type MemoryState = Versioned &
  Pick<
    MemoryRow,
    'id' | 'workspace_id' | 'scope_id' | 'scope' | 'subject' | 'subject_key' | 'created_at' | 'clean_scan'
  >;

/** The key and the session that a change came from, whoever approved it, and whether it was taken back. */
export type Origin = Pick<VersionEntity, 'origin_key_id' | 'origin_session_id' | 'retracted'>;

export const NO_ORIGIN: Origin = { origin_key_id: null, origin_session_id: null, retracted: false };

export const originOf = (from: Pick<Provenance, 'assistant' | 'session_id'>): Origin => ({
  origin_key_id: from.assistant?.id ?? null,
  origin_session_id: from.session_id,
  retracted: false,
});

export interface Revision {
  before?: MemoryState;
  after: MemoryState;
  kind: MemoryChange;
  by: Named;
  origin: Origin;
}

export const named = ({ id, name }: Named): Named => ({ id, name });

export const revise = (
  tx: WorkspaceTransaction,
  caller: Caller,
  before: MemoryState,
  kind: MemoryChange,
  patch: Partial<Versioned>,
  origin = originOf({ assistant: caller.key, session_id: null }),
): Revision => ({
  before,
  after: { ...before, ...patch, version: before.version + 1, updated_at: tx.at },
  kind,
  by: named(caller.key ?? caller.person),
  origin,
});

/** What every event about a memory says of it. */
export const aboutMemory = ({ id, scope, version }: Pick<MemoryRow, 'id' | 'scope' | 'version'>) => ({
  memory_id: id,
  scope,
  version,
});
