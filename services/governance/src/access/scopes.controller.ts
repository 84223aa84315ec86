import { Controller } from '@nestjs/common';
import { Answers, type Asked } from '#bus';
import {
  createScope,
  listGrants,
  listScopes,
  removeGrant,
  setGrant,
  Slug,
  type Grant,
  type Page,
  type Scope,
} from '#contracts';
import { Database, decodeCursor, sql, toPage } from '#platform';
import { readableScope, requireOwner } from '#policy';
import { andPageById } from '../filters.js';
import { Ledger } from '../ledger.js';
import { GrantEntity } from './entities.js';
import { getPerson } from './people.js';
import { addScope, presentScope } from './scopes.js';

@Controller()
export class ScopesController {
  constructor(
    private readonly database: Database,
    private readonly ledger: Ledger,
  ) {}

  @Answers(listScopes)
  list({ caller, input }: Asked<typeof listScopes>): Page<Scope> {
    const after = decodeCursor(Slug, input.cursor) ?? '';
    const scopes = caller.scopes
      .filter(({ slug }) => slug > after)
      .sort((a, b) => (a.slug < b.slug ? -1 : 1));
    return toPage(scopes.map(presentScope), input.limit, ({ slug }) => slug);
  }

  @Answers(createScope)
  async create(request: Asked<typeof createScope>): Promise<Scope> {
    requireOwner(request.caller, 'create scopes');
    const { slug, name = slug, kind } = request.input;
    const { id } = await this.ledger.write(request, (change) => addScope(change, { slug, name, kind }));
    return { id, slug, name, kind, access: 'write' };
  }

  @Answers(listGrants)
  async listGrants({ caller, input }: Asked<typeof listGrants>): Promise<Page<Grant>> {
    const scope = readableScope(caller, input.slug);
    requireOwner(caller, 'list grants');
    const rows = await this.database.rows<GrantEntity>(
      sql`select * from governance.grants where scope_id = ${scope.id} ${andPageById('person_id', 'asc', input)}`,
    );
    const grants = rows.map(({ person_id, access }) => ({ scope: scope.slug, person_id, access }));
    return toPage(grants, input.limit, ({ person_id }) => person_id);
  }

  @Answers(setGrant)
  async grant(request: Asked<typeof setGrant>): Promise<Grant> {
    const {
      caller,
      input: { slug, person_id, access },
    } = request;
    requireOwner(caller, 'grant access');
    const scope = readableScope(caller, slug);
    const grant = { scope: scope.slug, person_id, access };
    await this.ledger.write(request, async (change) => {
      await getPerson(change.tx, caller.workspace.id, person_id);
      const row = { scope_id: scope.id, person_id, access };
      if (await change.tx.manager.existsBy(GrantEntity, row)) return {};
      await change.tx.manager.upsert(GrantEntity, row, ['person_id', 'scope_id']);
      change.emit('grant.set', person_id, grant);
      return {};
    });
    return grant;
  }

  @Answers(removeGrant)
  async revoke(request: Asked<typeof removeGrant>): Promise<void> {
    const {
      caller,
      input: { slug, person_id },
    } = request;
    requireOwner(caller, 'remove grants');
    const scope = readableScope(caller, slug);
    await this.ledger.write(request, async (change) => {
      await getPerson(change.tx, caller.workspace.id, person_id);
      const { affected } = await change.tx.manager.delete(GrantEntity, { scope_id: scope.id, person_id });
      if (affected) change.emit('grant.removed', person_id, { scope: scope.slug, person_id });
      return {};
    });
  }
}
