import { Injectable, type OnModuleInit } from '@nestjs/common';
import { v7 as uuid } from 'uuid';
import { Actor, VouchError } from '#contracts';
import { Database, IdempotentWrites, StartupError, type Idempotency } from '#platform';
import { GENERAL_SCOPE, PUBLISHABLE_SCOPE } from '#policy';
import { WorkspaceEntity } from '../entities/index.js';
import { insertPerson } from '../identity/people/add-person.js';
import { getPerson } from '../identity/people/people.js';
import { insertScope } from '../identity/scopes/create-scope.js';
import { hashPassword } from '../identity/secrets.js';
import { FIRST_WORKSPACE } from '../identity/sign-in/sign-in.js';
import type { AnswerTo, RequestTo } from '../shared/calls.js';
import { insertIfNew } from '../shared/queries.js';
import { GovernanceSettings } from '../shared/settings.js';
import { Transactions } from '../shared/transactions.js';

export const OPERATOR: Actor = { kind: 'operator', id: null, person_id: null };

@Injectable()
export class CreateWorkspace implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly idempotentWrites: IdempotentWrites,
    private readonly settings: GovernanceSettings,
    private readonly transactions: Transactions,
  ) {}

  async onModuleInit(): Promise<void> {
    const { VOUCH_OWNER_EMAIL: email, VOUCH_OWNER_PASSWORD: password } = this.settings.values;
    if (!email || (await this.database.manager.existsBy(WorkspaceEntity, { slug: FIRST_WORKSPACE }))) return;
    if (this.lacksWayIn(password))
      throw new StartupError('VOUCH_OWNER_PASSWORD: must be set with VOUCH_OWNER_EMAIL.');
    const name = email.slice(0, email.indexOf('@'));
    await this.add(FIRST_WORKSPACE, { email, name, password }).catch((error: unknown) => {
      // Another replica made it first.
      if (!(error instanceof VouchError && error.code === 'conflict')) throw error;
    });
  }

  async run({ input, idempotency }: RequestTo<'createWorkspace'>): AnswerTo<'createWorkspace'> {
    if (this.lacksWayIn(input.owner.password))
      throw new VouchError('invalid_request', 'owner.password: is required.');
    const { id, ownerId } = await this.add(input.slug, input.owner, idempotency);
    return { id, slug: input.slug, owner: await getPerson(this.database, id, ownerId) };
  }

  private lacksWayIn(password: string | undefined): boolean {
    return !password && !this.settings.values.VOUCH_OIDC_ISSUER;
  }

  private async add(
    slug: string,
    owner: { email: string; name: string; password?: string },
    once?: Idempotency,
  ) {
    const { password, ...person } = owner;
    const password_hash = await hashPassword(password);
    const workspace = { id: uuid(), slug };
    return this.transactions.run(workspace, OPERATOR, (tx) =>
      this.idempotentWrites.once(tx.raw, once, async () => {
        if (!(await insertIfNew(tx, WorkspaceEntity, workspace)))
          throw new VouchError('conflict', `slug: the workspace "${slug}" exists. Choose another.`);
        tx.emit('workspace.created', workspace.id, {});
        await insertScope(tx, { slug: GENERAL_SCOPE, name: 'General', kind: 'team' });
        await insertScope(tx, { slug: PUBLISHABLE_SCOPE, name: 'Publishable', kind: 'publishable' });
        const { id } = await insertPerson(tx, { ...person, role: 'owner', password_hash });
        return { id: workspace.id, ownerId: id };
      }),
    );
  }
}
