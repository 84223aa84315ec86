import { Injectable } from '@nestjs/common';
import { Database, openAiSettings, Settings, sql } from '#platform';

/** A workspace's LLM tokens for the UTC day. Ingest reads the same count to refuse new sources. */
@Injectable()
export class TokenBudget {
  private readonly limit: number;

  constructor(
    private readonly database: Database,
    settings: Settings,
  ) {
    this.limit = settings.read(openAiSettings).VOUCH_LLM_DAILY_TOKENS;
  }

  async isSpent(workspaceId: string): Promise<boolean> {
    if (this.limit === 0) return false;
    const spent = await this.database.count(
      sql`select tokens_today as count from extraction.published_token_use where workspace_id = ${workspaceId}`,
    );
    return spent >= this.limit;
  }

  async spend(workspaceId: string, tokens: number): Promise<void> {
    await this.database.run(sql`
      insert into extraction.token_use as used values (${workspaceId}, (now() at time zone 'UTC')::date, ${tokens})
      on conflict (workspace_id, day) do update set tokens = used.tokens + excluded.tokens`);
  }
}
