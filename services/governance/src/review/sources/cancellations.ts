import { Any, MoreThanOrEqual } from 'typeorm';
import { v7 as uuid } from 'uuid';
import { CancellationEntity } from '../../entities/index.js';
import { WorkspaceTransaction, type Reader } from '../../shared/index.js';
import type { FiledSource } from './read-extraction.js';

export async function cancel(tx: WorkspaceTransaction, kind: CancellationEntity['kind'], value: string) {
  const id = uuid();
  await tx.manager.insert(CancellationEntity, { id, workspace_id: tx.workspace.id, kind, value });
  return id;
}

/** What was cancelled since a source was accepted: all of it, or the wordings with the `erased` hashes. */
export async function cancelledSince({ manager }: Reader, source: FiledSource, hashes: string[]) {
  const { workspace_id, accepted_at, subject_key, key_id, session_id } = source;
  const values = { subject: [subject_key], key: [key_id], session: [session_id], text: hashes };
  const marks = await manager.findBy(CancellationEntity, {
    workspace_id,
    at: MoreThanOrEqual(accepted_at),
    value: Any(
      Object.values(values)
        .flat()
        .filter((value) => value !== null),
    ),
  });
  const found = marks.filter(({ kind, value }) => values[kind].includes(value));
  return { all: found.some(({ kind }) => kind !== 'text'), erased: found.map(({ value }) => value) };
}
