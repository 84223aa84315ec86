import { v7 as uuid } from 'uuid';
import { notFound } from '#contracts';
import { Database } from '#platform';
import { readableScope, requireMayIssue } from '#policy';
import { OAuthClientEntity, OAuthGrantEntity } from '../../entities/index.js';
import type { RequestTo } from '../../shared/index.js';
import { addGrantToken } from './grant-tokens.js';

/** The key is issued only once the client trades its code, so an abandoned flow leaves none. */
export async function recordConsent(database: Database, { caller, input }: RequestTo<'recordConsent'>) {
  requireMayIssue(caller, { trusted: false, personId: caller.person.id });
  const { scopes, code_hash, ...terms } = input;
  const scope_ids = scopes?.map((slug) => readableScope(caller, slug).id) ?? null;
  const id = uuid();
  await database.transaction(async (tx) => {
    const { affected } = await tx.manager.update(OAuthClientEntity, input.client_id, { consented: true });
    if (!affected) throw notFound('client');
    await tx.manager.insert(OAuthGrantEntity, { ...terms, id, person_id: caller.person.id, scope_ids });
    await addGrantToken(tx, id, { kind: 'code', hash: code_hash });
  });
}
