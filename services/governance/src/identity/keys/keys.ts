import { IsNull, type FindOptionsWhere } from 'typeorm';
import { v7 as uuid } from 'uuid';
import { Key, Named, pick, withIsoTimes, type TrustedFor } from '#contracts';
import { hashCredential } from '#platform';
import { keyLabel, keysManagedBy, type Caller } from '#policy';
import { KeyEntity } from '../../entities/index.js';
import { definedIn, WorkspaceTransaction } from '../../shared/index.js';

type NewKey = Pick<KeyEntity, 'name' | 'person_id' | 'scope_ids' | 'max_sensitivity' | 'expires_at'> &
  Partial<Pick<Key, 'trusted_for' | 'may_erase_subjects'>>;

export const presentTrust = (trusted_for: TrustedFor | null, may_erase_subjects: boolean) => ({
  trusted: trusted_for !== null,
  trusted_for,
  may_erase_subjects,
  label: keyLabel(trusted_for),
});

export async function addKey(tx: WorkspaceTransaction, key: NewKey, secret: string): Promise<{ id: string }> {
  const id = uuid();
  const { trusted_for = null, may_erase_subjects = false, ...fields } = key;
  await tx.manager.insert(KeyEntity, {
    ...fields,
    id,
    workspace_id: tx.workspace.id,
    secret_hash: hashCredential(secret),
    trusted: trusted_for === 'everything',
    trusted_for_subjects: trusted_for === 'subjects',
    may_erase_subjects,
    created_at: tx.at,
  });
  const { label, ...trust } = presentTrust(trusted_for, may_erase_subjects);
  tx.emit('key.issued', id, { key_id: id, person_id: key.person_id, ...trust });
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
  ...pick(key, ['id', 'name', 'person_id', 'max_sensitivity']),
  ...withIsoTimes(pick(key, ['expires_at', 'revoked_at', 'last_used_at', 'created_at'])),
  person: { id: key.person_id, name: key.person_name },
  ...presentTrust(
    key.trusted ? 'everything' : key.trusted_for_subjects ? 'subjects' : null,
    key.may_erase_subjects,
  ),
  scopes: key.scope_ids && key.scope_slugs,
});
