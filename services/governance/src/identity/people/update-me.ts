import { VouchError } from '#contracts';
import { Database } from '#platform';
import { readableScope } from '#policy';
import { KeyEntity, SignInEntity } from '../../entities/index.js';
import type { RequestTo } from '../../shared/index.js';
import { getMe } from './get-me.js';

/** The active client belongs to the credential, so one assistant's switch does not move another's. */
export async function updateMe({ manager }: Database, { caller, input }: RequestTo<'updateMe'>) {
  if (input.active_client === undefined) return getMe(caller);
  // A key that is narrowed to one client stays in it.
  if (input.active_client === null && caller.onlyScope) return getMe(caller);
  const activeClient = input.active_client === null ? null : readableScope(caller, input.active_client);
  if (activeClient && activeClient.kind !== 'client') {
    const detail = `active_client: "${activeClient.slug}" is a ${activeClient.kind} scope, not a client.`;
    throw new VouchError('invalid_request', detail);
  }
  const active_client_id = activeClient?.id ?? null;
  await manager.update(caller.key ? KeyEntity : SignInEntity, caller.credentialId, { active_client_id });
  return getMe({ ...caller, activeClient });
}
