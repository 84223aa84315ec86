import { IsNull, type FindOptionsWhere } from 'typeorm';
import { v7 as uuid } from 'uuid';
import { Key, Named, pick, withIsoTimes } from '#contracts';
import { hashCredential } from '#platform';
import { keyLabel, keysManagedBy, type Caller } from '#policy';
import { KeyEntity } from '../../entities/index.js';
import { definedIn, WorkspaceTransaction } from '../../shared/index.js';

type NewKey = Pick<
  KeyEntity,
  'name' | 'person_id' | 'trusted' | 'scope_ids' | 'max_sensitivity' | 'expires_at'
>;

export async function addKey(tx: WorkspaceTransaction, key: NewKey, secret: string): Promise<{ id: string }> {
  const id = uuid();
  const row = { ...key, id, workspace_id: tx.workspace.id, secret_hash: hashCredential(secret) };
  await tx.manager.insert(KeyEntity, { ...row, created_at: tx.at });
  tx.emit('key.issued', id, { key_id: id, person_id: key.person_id, trusted: key.trusted });
  return { id };
}

export async function revokeKeys(
  tx: WorkspaceTransaction,
  which: FindOptionsWhere<KeyEntity>,
): Promise<void> {
  const update = tx.manager.createQueryBuilder().update(KeyEntity, { revoked_at: tx.at });
  const { raw } = (await update
    .where({ ...which, revoked_at: IsNull() })
    .returning('id')
    .execute()) as { raw: Named[] };
  for (const { id } of raw) tx.emit('key.revoked', id, { key_id: id });
}

export const managedBy = (caller: Caller) =>
  definedIn({ workspace_id: caller.workspace.id, person_id: keysManagedBy(caller) ?? undefined });

export const presentKey = (key: KeyEntity): Key => ({
  ...pick(key, ['id', 'name', 'person_id', 'trusted', 'max_sensitivity']),
  ...withIsoTimes(pick(key, ['expires_at', 'revoked_at', 'last_used_at', 'created_at'])),
  person: { id: key.person_id, name: key.person_name },
  label: keyLabel(key.trusted),
  scopes: key.scope_ids && key.scope_slugs,
});
