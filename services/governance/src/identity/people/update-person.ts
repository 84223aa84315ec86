import { VouchError } from '#contracts';
import { Database } from '#platform';
import { requireMayUpdatePerson, type Caller } from '#policy';
import { PersonEntity } from '../../entities/index.js';
import { GovernanceSettings, Transactions, type RequestTo } from '../../shared/index.js';
import { hashPassword } from '../secrets.js';
import { setPassword, tryPassword } from '../passwords.js';
import { getPerson, requireAnotherOwner, requireFreeEmail } from './people.js';

const PROFILE = ['email', 'name', 'role'] as const;

async function requirePassword(
  database: Database,
  settings: GovernanceSettings,
  caller: Caller,
  password: string,
) {
  const account = await database.manager.findOneByOrFail(PersonEntity, { id: caller.person.id });
  if (!(await tryPassword(database, account, password, settings.values.VOUCH_SIGN_IN_ATTEMPTS)))
    throw new VouchError('forbidden', 'The current password is wrong.');
}

export async function updatePerson(
  transactions: Transactions,
  settings: GovernanceSettings,
  request: RequestTo<'updatePerson'>,
) {
  const { caller } = request;
  const { id, current_password, ...given } = request.input;
  requireMayUpdatePerson(caller, id, Object.keys(given));
  const { password, ...profile } = given;
  await transactions.prepareAndWrite(
    request,
    async () => {
      if (current_password !== undefined)
        await requirePassword(transactions.database, settings, caller, current_password);
      return hashPassword(password);
    },
    async (tx, passwordHash) => {
      const person = await getPerson(tx, caller.workspace.id, id);
      const changed = PROFILE.filter((field) => (profile[field] ?? person[field]) !== person[field]);
      if (changed.includes('role')) await requireAnotherOwner(tx, person);
      if (profile.email && changed.includes('email')) await requireFreeEmail(tx, profile.email);
      if (changed.length > 0) await tx.manager.update(PersonEntity, id, profile);
      if (passwordHash) await setPassword(tx, id, passwordHash, caller.credentialId);
      const fields = passwordHash ? [...changed, 'password'] : changed;
      if (fields.length > 0)
        tx.emit('person.updated', id, { person_id: id, role: profile.role ?? person.role, fields });
    },
    () => 'access',
  );
  return getPerson(transactions.database, caller.workspace.id, id);
}
