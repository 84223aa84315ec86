import { Controller } from '@nestjs/common';
import { v7 as uuid } from 'uuid';
import { Answers, type Asked } from '#bus';
import { notFound, recordConsent } from '#contracts';
import { Database, sql } from '#platform';
import { readableScope, requireMayIssue } from '#policy';
import { addVoucher } from './vouchers.js';

@Controller()
export class ConsentController {
  constructor(private readonly database: Database) {}

  /** The key is issued only once the client trades its code, so an abandoned flow leaves none. */
  @Answers(recordConsent)
  async record({ caller, input }: Asked<typeof recordConsent>): Promise<void> {
    requireMayIssue(caller, { trusted: false, personId: caller.person.id });
    const scopeIds = input.scopes?.map((slug) => readableScope(caller, slug).id) ?? null;
    const id = uuid();
    await this.database.transaction(async (tx) => {
      const client = await tx.first(
        sql`update governance.oauth_clients set consented = true where id = ${input.client_id} returning id`,
      );
      if (!client) throw notFound('client');
      await tx.run(sql`
        insert into governance.oauth_grants
          (id, client_id, person_id, scope_ids, max_sensitivity, redirect_uri, code_challenge)
        values (${id}, ${input.client_id}, ${caller.person.id}, ${scopeIds}, ${input.max_sensitivity ?? null},
          ${input.redirect_uri}, ${input.code_challenge})`);
      await addVoucher(tx, id, { kind: 'code', hash: input.code_hash });
    });
  }
}
