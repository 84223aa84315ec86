import { Controller, type OnModuleInit } from '@nestjs/common';
import { v7 as uuid } from 'uuid';
import { Answers, type Asked } from '#bus';
import { createWorkspace, VouchError, type Actor, type CallOutput } from '#contracts';
import { Database, IdempotentWrites, StartupError, type Idempotency } from '#platform';
import { GENERAL_SCOPE, PUBLISHABLE_SCOPE } from '#policy';
import { Ledger } from '../ledger.js';
import { GovernanceSettings } from '../settings.js';
import { WorkspaceEntity } from './entities.js';
import { addPersonTo, getPerson } from './people.js';
import { addScope } from './scopes.js';
import { hashPassword } from './secrets.js';

export const FIRST_WORKSPACE = 'default';

const OPERATOR: Actor = { kind: 'operator', id: null, person_id: null };

@Controller()
export class WorkspacesController implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly ledger: Ledger,
    private readonly idempotentWrites: IdempotentWrites,
    private readonly settings: GovernanceSettings,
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

  @Answers(createWorkspace)
  async create({
    input,
    idempotency,
  }: Asked<typeof createWorkspace>): Promise<CallOutput<typeof createWorkspace>> {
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
    idempotency?: Idempotency,
  ) {
    const password_hash = await hashPassword(owner.password);
    const workspace = { id: uuid(), slug };
    return this.ledger.change(workspace, OPERATOR, (change) =>
      this.idempotentWrites.once(change.tx, idempotency, async () => {
        await change.tx.lock(`workspace ${slug}`);
        if (await change.tx.manager.existsBy(WorkspaceEntity, { slug })) {
          throw new VouchError('conflict', `slug: the workspace "${slug}" exists. Choose another.`);
        }
        await change.tx.manager.insert(WorkspaceEntity, workspace);
        change.emit('workspace.created', workspace.id, {});
        await addScope(change, { slug: GENERAL_SCOPE, name: 'General', kind: 'team' });
        await addScope(change, { slug: PUBLISHABLE_SCOPE, name: 'Publishable', kind: 'publishable' });
        const { id } = await addPersonTo(change, {
          email: owner.email,
          name: owner.name,
          role: 'owner',
          password_hash,
        });
        return { id: workspace.id, ownerId: id };
      }),
    );
  }
}
