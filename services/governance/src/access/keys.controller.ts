import { Controller } from '@nestjs/common';
import { Answers, type Asked } from '#bus';
import {
  issueKey,
  listKeys,
  notFound,
  revokeKey,
  VouchError,
  type CallOutput,
  type Key,
  type Page,
} from '#contracts';
import { Callers, Database, empty, sql, toPage, type Sql } from '#platform';
import { keysManagedBy, readableScope, requireMayIssue, type Caller } from '#policy';
import { at } from '../batch.js';
import { andPageById } from '../filters.js';
import { Ledger } from '../ledger.js';
import { KeyEntity } from './entities.js';
import { addKey, findKeys } from './keys.js';
import { newToken } from './secrets.js';

function managedBy(caller: Caller): Sql {
  const personId = keysManagedBy(caller);
  return sql`key.workspace_id = ${caller.workspace.id} ${personId ? sql`and key.person_id = ${personId}` : empty}`;
}

@Controller()
export class KeysController {
  constructor(
    private readonly database: Database,
    private readonly callers: Callers,
    private readonly ledger: Ledger,
  ) {}

  @Answers(listKeys)
  async list({ caller, input }: Asked<typeof listKeys>): Promise<Page<Key>> {
    const keys = await findKeys(
      this.database,
      sql`${managedBy(caller)} ${andPageById('key.id', 'desc', input)}`,
    );
    return toPage(keys, input.limit, ({ id }) => id);
  }

  @Answers(issueKey)
  async issue(request: Asked<typeof issueKey>): Promise<CallOutput<typeof issueKey>> {
    const { caller, input } = request;
    const { trusted = false, person_id = caller.person.id } = input;
    requireMayIssue(caller, { trusted, personId: person_id });
    const holder = await this.callers.find(person_id);
    if (holder?.workspace.id !== caller.workspace.id || holder.person.id !== person_id)
      throw notFound('person');
    const expires_at = input.expires_at ? new Date(input.expires_at) : null;
    const key = {
      name: input.name,
      person_id,
      trusted,
      scope_ids: input.scopes?.map((slug) => readableScope(holder, slug).id) ?? null,
      max_sensitivity: input.max_sensitivity ?? null,
      expires_at,
    };

    let secret: string | null = null;
    const { id } = await this.ledger.write(request, (change) => {
      if (expires_at && expires_at <= change.at)
        throw new VouchError('invalid_request', 'expires_at: must be in the future.');
      secret = newToken('key');
      return addKey(change, key, secret);
    });
    return { ...at(await findKeys(this.database, sql`key.id = ${id}`), 0), secret };
  }

  @Answers(revokeKey)
  async revoke(request: Asked<typeof revokeKey>): Promise<void> {
    const {
      caller,
      input: { id },
    } = request;
    const managed = managedBy(caller);
    await this.ledger.write(request, async (change) => {
      const [key] = await findKeys(change.tx, sql`${managed} and key.id = ${id}`);
      if (!key) throw notFound('key');
      if (key.revoked_at) return {};
      await change.tx.manager.update(KeyEntity, id, { revoked_at: change.at });
      change.emit('key.revoked', id, { key_id: id });
      return {};
    });
  }
}
