import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { IsNull, LessThan } from 'typeorm';
import { v7 as uuid } from 'uuid';
import { Outbox } from '#bus';
import { SignedIn, SYSTEM, VouchError } from '#contracts';
import { Chores, Database, hashCredential, KeyedHasher, sql } from '#platform';
import { PersonEntity, SignInEntity } from '../../entities/index.js';
import { GovernanceSettings, HOUR_MS, Transactions, type RequestTo } from '../../shared/index.js';
import { tryPassword } from '../passwords.js';
import { getPerson } from '../people/people.js';
import { newToken } from '../secrets.js';

export const FIRST_WORKSPACE = 'default';

@Injectable()
export class SignIn implements OnApplicationBootstrap {
  constructor(
    private readonly chores: Chores,
    private readonly database: Database,
    private readonly hasher: KeyedHasher,
    private readonly outbox: Outbox,
    private readonly settings: GovernanceSettings,
    private readonly transactions: Transactions,
  ) {}

  onApplicationBootstrap(): void {
    this.chores.every(HOUR_MS, 'expire sign-ins', async () => {
      await this.database.manager.delete(SignInEntity, { expires_at: LessThan(new Date()) });
      await this.database.run(
        sql`delete from governance.sign_in_attempts where since < now() - interval '1 day'`,
      );
    });
  }

  async withPassword({ input }: RequestTo<'signIn'>): Promise<SignedIn> {
    if (this.settings.values.VOUCH_OIDC_ISSUER) {
      const detail = "Passwords are off. Sign in through your company's provider in the dashboard.";
      throw new VouchError('forbidden', detail);
    }
    const account = await this.findAccount(input.email, input.workspace);
    const tried = account ?? {
      id: this.hasher.hash('sign-in', [input.email, input.workspace]),
      password_hash: null,
    };
    const matches = await tryPassword(
      this.database,
      tried,
      input.password,
      this.settings.values.VOUCH_SIGN_IN_ATTEMPTS,
    );
    if (account && matches) return this.open(account, 'password');
    if (account) {
      const { workspace, id } = account;
      await this.outbox.record([
        { name: 'person.sign_in_failed', workspace, actor: SYSTEM, targetId: id, data: { person_id: id } },
      ]);
    }
    throw new VouchError('unauthenticated', 'The email address, the password or the workspace is wrong.');
  }

  async withProvider({ input }: RequestTo<'signInVerified'>): Promise<SignedIn> {
    if (!this.settings.values.VOUCH_OIDC_ISSUER)
      throw new VouchError('forbidden', 'Company sign-in is off. Set VOUCH_OIDC_ISSUER for governance too.');
    const account = await this.findAccount(input.email, input.workspace);
    if (!account) throw new VouchError('unauthenticated', 'Nobody with this email address has been invited.');
    return this.open(account, 'oidc');
  }

  /** With no workspace named: the person's only one, or else the first workspace. */
  private async findAccount(email: string, workspaceSlug: string | undefined) {
    const accounts = await this.database.manager.findBy(PersonEntity, { email, removed_at: IsNull() });
    if (!workspaceSlug && accounts.length === 1) return accounts[0];
    return accounts.find(({ workspace }) => workspace.slug === (workspaceSlug ?? FIRST_WORKSPACE));
  }

  private open({ id, workspace }: PersonEntity, method: 'password' | 'oidc'): Promise<SignedIn> {
    return this.transactions.run(
      workspace,
      { kind: 'person', id, person_id: id },
      async (tx) => {
        const person = await getPerson(tx, workspace.id, id);
        const token = newToken('session');
        const token_hash = hashCredential(token);
        const expires_at = new Date(tx.at.getTime() + this.settings.values.VOUCH_SIGN_IN_HOURS * HOUR_MS);
        await tx.manager.insert(SignInEntity, { id: uuid(), person_id: id, token_hash, expires_at });
        tx.emit('person.signed_in', id, { person_id: id, method });
        return { token, expires_at: expires_at.toISOString(), person };
      },
      'access',
    );
  }
}
