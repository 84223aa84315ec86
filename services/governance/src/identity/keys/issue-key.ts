import { VouchError } from '#contracts';
import { Callers } from '#platform';
import { readableScope, requireMayIssue } from '#policy';
import { KeyEntity } from '../../entities/index.js';
import { Transactions, type RequestTo } from '../../shared/index.js';
import { colleagueOf } from '../colleague.js';
import { newToken } from '../secrets.js';
import { addKey, presentKey } from './keys.js';

export async function issueKey(transactions: Transactions, callers: Callers, request: RequestTo<'issueKey'>) {
  const { caller, input } = request;
  const { name, trusted = false, person_id = caller.person.id, max_sensitivity = null } = input;
  requireMayIssue(caller, { trusted, personId: person_id });
  const holder = await colleagueOf(callers, caller, person_id);
  const expires_at = input.expires_at ? new Date(input.expires_at) : null;
  const scope_ids = input.scopes?.map((slug) => readableScope(holder, slug).id) ?? null;

  let secret = null as string | null;
  const { id } = await transactions.write(
    request,
    (tx) => {
      if (expires_at && expires_at <= tx.at)
        throw new VouchError('invalid_request', 'expires_at: must be in the future.');
      secret = newToken('key');
      return addKey(tx, { name, person_id, trusted, scope_ids, max_sensitivity, expires_at }, secret);
    },
    'access',
  );
  return { ...presentKey(await transactions.database.manager.findOneByOrFail(KeyEntity, { id })), secret };
}
