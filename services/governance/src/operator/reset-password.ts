import { randomBytes } from 'node:crypto';
import { IsNull } from 'typeorm';
import { Outbox } from '#bus';
import { VouchError } from '#contracts';
import { Callers, Database, IdempotentWrites } from '#platform';
import { PersonEntity } from '../entities/index.js';
import { hashPassword } from '../identity/secrets.js';
import { setPassword } from '../identity/passwords.js';
import { Transactions } from '../shared/index.js';
import { OPERATOR } from './create-workspace.js';

async function accountOf({ manager }: Database, email: string, slug?: string): Promise<PersonEntity> {
  const all = await manager.findBy(PersonEntity, { email: email.trim().toLowerCase(), removed_at: IsNull() });
  const [account, another] = all.filter(({ workspace }) => !slug || workspace.slug === slug);
  if (!account)
    throw new VouchError('not_found', `Nobody${slug ? ` in ${slug}` : ''} has the address ${email}.`);
  if (!another) return account;
  const slugs = all.map(({ workspace }) => workspace.slug).sort();
  throw new VouchError(
    'conflict',
    `${email} is in several workspaces. Name one with --workspace: ${slugs.join(', ')}.`,
  );
}

/** For `vouch reset-password`, which has the database and no service. A running governance relays its event. */
export async function resetPassword(database: Database, email: string, workspaceSlug?: string) {
  const { id, role, workspace } = await accountOf(database, email, workspaceSlug);
  const password = randomBytes(12).toString('hex');
  const hash = await hashPassword(password);
  const outbox = new Outbox(database, () => undefined);
  const transactions = new Transactions(
    database,
    outbox,
    new IdempotentWrites(database),
    new Callers(database),
  );
  await transactions.run(
    workspace,
    OPERATOR,
    async (tx) => {
      await setPassword(tx, id, hash);
      tx.emit('person.updated', id, { person_id: id, role, fields: ['password'] });
    },
    'access',
  );
  return { password, workspace: workspace.slug };
}
