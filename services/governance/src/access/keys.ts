import { v7 as uuid } from 'uuid';
import type { Key } from '#contracts';
import { hashCredential, sql, type Queries, type Sql } from '#platform';
import { keyLabel } from '#policy';
import type { Change } from '../ledger.js';
import { KeyEntity } from './entities.js';

type NewKey = Pick<
  KeyEntity,
  'name' | 'person_id' | 'trusted' | 'scope_ids' | 'max_sensitivity' | 'expires_at'
>;

export async function addKey(change: Change, key: NewKey, secret: string): Promise<{ id: string }> {
  const id = uuid();
  await change.tx.manager.insert(KeyEntity, {
    ...key,
    id,
    workspace_id: change.workspace.id,
    secret_hash: hashCredential(secret),
    created_at: change.at,
  });
  change.emit('key.issued', id, { key_id: id, person_id: key.person_id, trusted: key.trusted });
  return { id };
}

export async function findKeys(queries: Queries, where: Sql): Promise<Key[]> {
  const rows = await queries.rows<KeyEntity & { person_name: string; slugs: string[] }>(sql`
    select key.*, person.name as person_name,
      array(select slug from governance.scopes where id = any(key.scope_ids) order by slug) as slugs
    from governance.keys key join governance.people person on person.id = key.person_id
    where ${where}`);
  return rows.map((row) => ({
    id: row.id,
    name: row.name,
    person: { id: row.person_id, name: row.person_name },
    person_id: row.person_id,
    trusted: row.trusted,
    label: keyLabel(row.trusted),
    scopes: row.scope_ids && row.slugs,
    max_sensitivity: row.max_sensitivity,
    expires_at: row.expires_at?.toISOString() ?? null,
    revoked_at: row.revoked_at?.toISOString() ?? null,
    created_at: row.created_at.toISOString(),
  }));
}
