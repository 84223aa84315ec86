import { MoreThanOrEqual } from 'typeorm';
import { v7 as uuid } from 'uuid';
import { cancels } from '#policy';
import { CancellationEntity } from '../../entities/index.js';
import { WorkspaceTransaction, type Reader } from '../../shared/index.js';
import type { FiledSource } from './read-extraction.js';

export async function cancel(
  tx: WorkspaceTransaction,
  kind: CancellationEntity['kind'],
  value: string,
  scope_ids: string[] | null = null,
) {
  const id = uuid();
  await tx.manager.insert(CancellationEntity, { id, workspace_id: tx.workspace.id, kind, value, scope_ids });
  return id;
}

/** What was cancelled since a source was accepted: all of it, or the wordings with the `erased` hashes. */
export async function cancelledSince({ manager }: Reader, source: FiledSource) {
  const since = { workspace_id: source.workspace_id, at: MoreThanOrEqual(source.accepted_at) };
  const marks = await manager.findBy(CancellationEntity, since);
  return {
    all: marks.some((mark) => cancels(mark, source)),
    erased: marks.filter(({ kind }) => kind === 'text').map(({ value }) => value),
  };
}
