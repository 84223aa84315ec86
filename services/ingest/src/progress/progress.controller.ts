import { Controller } from '@nestjs/common';
import { OnEvents } from '#bus';
import type { DomainEvent } from '#contracts';
import { Database, sql } from '#platform';
import { carryOutCancellation, holdingOffSources } from './cancellations.js';
import { CANCELLED, closeSources } from './close.js';

/** Follows each source to its end. Every handler may run twice, and in any order. */
@Controller()
export class ProgressController {
  constructor(private readonly database: Database) {}

  /** From here on the source's hashes count. Its text goes, unless filing will quote its confidential mark. */
  @OnEvents(['source.extracted'])
  async extracted(events: DomainEvent<'source.extracted'>[]): Promise<void> {
    for (const { at, data } of events) {
      await this.database.run(sql`
        with source as (
          update ingest.sources
          set extracted_at = ${at}, cut = ${data.cut}, ungrounded = ${data.ungrounded ?? 0}, title = null
          where id = ${data.source_id} and extracted_at is null
          returning id, confidential)
        delete from ingest.chunks where source_id in (select id from source where not confidential)`);
    }
  }

  @OnEvents(['source.filed'])
  async filed(events: DomainEvent<'source.filed'>[]): Promise<void> {
    for (const { at, data } of events) {
      const unfiled = sql`id = ${data.source_id} and filed_at is null`;
      if (data.cancelled) {
        await closeSources(this.database, unfiled, sql`${CANCELLED}`);
        continue;
      }
      await this.database.run(sql`
        with text as (delete from ingest.chunks where source_id = ${data.source_id})
        update ingest.sources
        set filed_at = ${at}, proposed = ${data.proposed}, held = ${data.held}, stored = ${data.stored},
            already_known = ${data.already_known}, metadata = null
        where ${unfiled}`);
    }
  }

  @OnEvents(['source.failed'])
  async failed(events: DomainEvent<'source.failed'>[]): Promise<void> {
    for (const { at, data } of events) {
      await this.database.run(sql`
        update ingest.sources set failed_at = ${at}, failure = ${data.reason}
        where id = ${data.source_id} and (failed_at is null or failed_at < ${at})`);
    }
  }

  @OnEvents(['subject.erased', 'origin.retracted'])
  async cancelled(events: DomainEvent<'subject.erased' | 'origin.retracted'>[]): Promise<void> {
    for (const { workspace, data } of events)
      await this.database.inTurn(holdingOffSources(workspace.id), (tx) =>
        carryOutCancellation(tx, data.cancellation_id),
      );
  }
}
