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
  const { name, may_erase_subjects, person_id = caller.person.id, max_sensitivity = null } = input;
  const trusted_for = input.trusted_for ?? (input.trusted ? 'everything' : null);
  requireMayIssue(caller, {
    trusted: trusted_for !== null,
    mayEraseSubjects: may_erase_subjects,
    personId: person_id,
  });
  if (trusted_for && input.trusted === false)
    throw new VouchError('invalid_request', 'trusted_for: makes a key trusted, so trusted cannot be false.');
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
      const limits = { scope_ids, max_sensitivity, expires_at };
      return addKey(tx, { name, person_id, trusted_for, may_erase_subjects, ...limits }, secret);
    },
    'access',
  );
  return { ...presentKey(await transactions.database.manager.findOneByOrFail(KeyEntity, { id })), secret };
}
