import { Controller } from '@nestjs/common';
import { v7 as uuid } from 'uuid';
import { Answers, type Asked } from '#bus';
import { findOAuthClient, registerOAuthClient, type CallOutput, type OAuthClient } from '#contracts';
import { Database, sql } from '#platform';

/** Anyone may register, so only this many clients are kept that nobody has consented to. */
const MOST_UNUSED_CLIENTS = 10_000;

@Controller()
export class OAuthClientsController {
  constructor(private readonly database: Database) {}

  @Answers(registerOAuthClient)
  async register({ input }: Asked<typeof registerOAuthClient>): Promise<OAuthClient> {
    const id = uuid();
    await this.database.run(sql`
      insert into governance.oauth_clients (id, name, redirect_uris)
      values (${id}, ${input.name}, ${input.redirect_uris})`);
    await this.database.run(sql`
      delete from governance.oauth_clients where not consented and id <= (
        select id from governance.oauth_clients where not consented
        order by id desc offset ${MOST_UNUSED_CLIENTS} limit 1)`);
    return { id, ...input };
  }

  @Answers(findOAuthClient)
  async find({ input }: Asked<typeof findOAuthClient>): Promise<CallOutput<typeof findOAuthClient>> {
    const client = await this.database.first<OAuthClient>(
      sql`select id, name, redirect_uris from governance.oauth_clients where id = ${input.id}`,
    );
    return { client: client ?? null };
  }
}
