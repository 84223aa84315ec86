import { randomUUID } from 'node:crypto';
import { sql, type Database } from '#platform';

/** Longer than a step of upkeep that waits for Qdrant's timeout. Two that overlap only repeat each other's work. */
const TERM = '15 seconds';

/** `rebuilding`: entries are missing. `lacking`: the index has refused some. */
export type Finding = 'whole' | 'rebuilding' | 'lacking';

/** Chooses the one replica that looks after a shared index, and passes on what it finds to the others. */
export class Election {
  private readonly replica = randomUUID();

  constructor(private readonly database: Database) {}

  /** Takes or renews the post if it can. With no `finding` of its own yet, the last one stays. */
  async stand(finding: Finding | undefined): Promise<{ isElected: boolean; finding: Finding }> {
    const won = await this.database.first<{ state: Finding }>(sql`
      insert into search.upkeep as post (replica, until) values (${this.replica}, now() + ${TERM}::interval)
      on conflict (is_the_row) do update
      set replica = excluded.replica, until = excluded.until, state = coalesce(${finding ?? null}, post.state)
      where post.replica = excluded.replica or post.until < now()
      returning state`);
    const post = won ?? (await this.database.first<{ state: Finding }>(sql`select state from search.upkeep`));
    return { isElected: won !== undefined, finding: post?.state ?? 'whole' };
  }

  async resign(): Promise<void> {
    await this.database.run(
      sql`update search.upkeep set until = '-infinity' where replica = ${this.replica}`,
    );
  }
}
