import { Not } from 'typeorm';
import { VouchError } from '#contracts';
import { sql, type Queries } from '#platform';
import { PersonEntity, SignInEntity } from '../entities/index.js';
import { WorkspaceTransaction } from '../shared/index.js';
import { passwordMatches } from './secrets.js';

const THROTTLE_MINUTES = 15;

/** A person or, for an address that nobody has, a keyed hash of it as the `id`. */
type Account = Pick<PersonEntity, 'id' | 'password_hash'>;

const forgetAttempts = (queries: Queries, accountId: string) =>
  queries.run(sql`delete from governance.sign_in_attempts where account = ${accountId}`);

/** Counted in Postgres and before the check, so neither parallel guesses nor more replicas buy extra tries. */
export async function tryPassword(
  queries: Queries,
  account: Account,
  password: string,
  mostAttempts: number,
) {
  const lapsed = sql`earlier.since < now() - make_interval(mins => ${THROTTLE_MINUTES})`;
  const attempts = await queries.count(sql`
    insert into governance.sign_in_attempts as earlier values (${account.id}, 1, now())
    on conflict (account) do update set
      attempts = case when ${lapsed} then 1 else earlier.attempts + 1 end,
      since = case when ${lapsed} then now() else earlier.since end
    returning attempts as count`);
  if (attempts > mostAttempts) {
    const detail = `Too many wrong passwords. Try again within ${THROTTLE_MINUTES} minutes, or have the password reset.`;
    throw new VouchError('rate_limited', detail);
  }
  const matches = await passwordMatches(account.password_hash, password);
  if (matches) await forgetAttempts(queries, account.id);
  return matches;
}

/** Lifts a lock-out, and signs out whoever knew the old password, except for the sign-in that changes it. */
export async function setPassword(
  tx: WorkspaceTransaction,
  id: string,
  hash: string | null,
  signInId?: string | null,
) {
  await tx.manager.update(PersonEntity, id, { password_hash: hash });
  await tx.manager.delete(SignInEntity, { person_id: id, ...(signInId && { id: Not(signInId) }) });
  await forgetAttempts(tx.raw, id);
}
