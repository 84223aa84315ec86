import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { v7 as uuid } from 'uuid';
import type { SignedIn, WorkspaceRef } from '#contracts';
import { Chores, Database, hashCredential, sql } from '#platform';
import { Ledger } from '../ledger.js';
import { GovernanceSettings } from '../settings.js';
import { SignInEntity } from './entities.js';
import { getPerson } from './people.js';
import { newToken } from './secrets.js';
import { FIRST_WORKSPACE } from './workspaces.controller.js';

const HOUR_MS = 3_600_000;

export interface Account {
  id: string;
  password_hash: string | null;
  workspace: WorkspaceRef;
}

@Injectable()
export class SignIns implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly ledger: Ledger,
    private readonly settings: GovernanceSettings,
    private readonly chores: Chores,
  ) {}

  onApplicationBootstrap(): void {
    this.chores.every(HOUR_MS, 'expire sign-ins', async () => {
      await this.database.run(sql`delete from governance.sign_ins where expires_at < now()`);
      await this.database.run(
        sql`delete from governance.sign_in_attempts where since < now() - interval '1 day'`,
      );
    });
  }

  /** With no workspace named: the person's only one, or else the first workspace. */
  async findAccount(email: string, workspaceSlug: string | undefined): Promise<Account | undefined> {
    const accounts = await this.database.rows<Account>(sql`
      select person.id, password_hash, json_build_object('id', workspace.id, 'slug', slug) as workspace
      from governance.people person join governance.workspaces workspace on workspace.id = person.workspace_id
      where email = ${email} and removed_at is null`);
    if (!workspaceSlug && accounts.length === 1) return accounts[0];
    return accounts.find(({ workspace }) => workspace.slug === (workspaceSlug ?? FIRST_WORKSPACE));
  }

  /** Signs in a person whose identity is already proved. */
  open({ id, workspace }: Account, method: 'password' | 'oidc'): Promise<SignedIn> {
    return this.ledger.change(workspace, { kind: 'person', id, person_id: id }, async (change) => {
      const person = await getPerson(change.tx, workspace.id, id);
      const token = newToken('session');
      const expires_at = new Date(change.at.getTime() + this.settings.values.VOUCH_SIGN_IN_HOURS * HOUR_MS);
      await change.tx.manager.insert(SignInEntity, {
        id: uuid(),
        person_id: id,
        token_hash: hashCredential(token),
        expires_at,
      });
      change.emit('person.signed_in', id, { person_id: id, method });
      return { token, expires_at: expires_at.toISOString(), person };
    });
  }
}
