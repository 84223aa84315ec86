import { IsNull } from 'typeorm';
import type { MemoryRow } from '#contracts';
import { ProposalEntity, VersionEntity } from '../../entities/index.js';
import type { Reader } from '../../shared/index.js';

/** The versions so far stay with the readers of the old scope. Requests to hide or complete it move along. */
export async function leaveScope({ manager }: Reader, { id, scope_id }: MemoryRow, newScopeId: string) {
  await manager.update(
    VersionEntity,
    { memory_id: id, former_scope_id: IsNull() },
    { former_scope_id: scope_id },
  );
  await manager.update(
    ProposalEntity,
    { target_memory_id: id, status: 'pending_review' },
    { scope_id: newScopeId },
  );
}
