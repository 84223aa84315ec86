import { Controller } from '@nestjs/common';
import { OnFacts } from '#bus';
import type { Fact } from '#contracts';
import { Database, sql } from '#platform';
import { carryOutCancellation } from './cancellations.js';
import { CANCELLED, closeSources } from './close.js';

/** Follows each source to its end. Every handler may run twice, and in any order. */
@Controller()
export class ProgressController {
  constructor(private readonly database: Database) {}

  /** From here on the source's hashes count, and its text is no longer needed. */
  @OnFacts(['source.extracted'])
  async extracted(facts: Fact<'source.extracted'>[]): Promise<void> {
    for (const { at, data } of facts) {
      await this.database.run(sql`
        with source as (
          update ingest.sources set extracted_at = ${at}, cut = ${data.cut}, title = null
          where id = ${data.source_id} and extracted_at is null
          returning id)
        delete from ingest.chunks where source_id in (select id from source)`);
    }
  }

  @OnFacts(['source.filed'])
  async filed(facts: Fact<'source.filed'>[]): Promise<void> {
    for (const { at, data } of facts) {
      const unfiled = sql`id = ${data.source_id} and filed_at is null`;
      if (data.cancelled) {
        await closeSources(this.database, unfiled, sql`${CANCELLED}`);
        continue;
      }
      await this.database.run(sql`
        update ingest.sources
        set filed_at = ${at}, proposed = ${data.proposed}, held = ${data.held}, stored = ${data.stored},
            already_known = ${data.already_known}
        where ${unfiled}`);
    }
  }

  @OnFacts(['source.failed'])
  async failed(facts: Fact<'source.failed'>[]): Promise<void> {
    for (const { at, data } of facts) {
      await this.database.run(sql`
        update ingest.sources set failed_at = ${at}, failure = ${data.reason}
        where id = ${data.source_id} and (failed_at is null or failed_at < ${at})`);
    }
  }

  @OnFacts(['subject.erased', 'origin.retracted'])
  async cancelled(facts: Fact<'subject.erased' | 'origin.retracted'>[]): Promise<void> {
    for (const { data } of facts)
      await this.database.transaction((tx) => carryOutCancellation(tx, data.cancellation_id));
  }
}
