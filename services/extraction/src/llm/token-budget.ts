import { Injectable } from '@nestjs/common';
import { Database, Metrics, openAiSettings, Settings, sql } from '#platform';

/** A workspace's LLM tokens for the UTC day. Ingest reads the same count to refuse new sources. */
@Injectable()
export class TokenBudget {
  private readonly limit: number;
  private readonly spent;

  constructor(
    private readonly database: Database,
    settings: Settings,
    metrics: Metrics,
  ) {
    this.spent = metrics.counter('vouch.llm.tokens', 'Tokens that the LLM read and wrote.');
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
    this.spent.add(tokens);
    await this.database.run(sql`
      insert into extraction.token_use as used values (${workspaceId}, (now() at time zone 'UTC')::date, ${tokens})
      on conflict (workspace_id, day) do update set tokens = used.tokens + excluded.tokens`);
  }
}
