import { v7 as uuid } from 'uuid';
import {
  eventSubject,
  type DomainEvent,
  type EventName,
  type ServiceName,
  type WorkspaceRef,
} from '#contracts';
import { raw, sql, sqlMigration, type Database, type Queries, type Sql, type Transaction } from '#platform';
import { GroupCommit } from './group-commit.js';
import { handlersOf } from './routing.js';
import { traceparentFor } from './tracing.js';
import { toCloudEvent } from './wire.js';

/** Give an `id` that follows from the cause where repeated work must still be logged once. */
export type NewEvent = {
  [Name in EventName]: Omit<DomainEvent<Name>, 'id' | 'at'> & { id?: string };
}[EventName];

/** A row of `<service>.published_outbox`. */
export interface OutboxRow {
  id: string;
  workspace_id: string | null;
  workspace_slug: string | null;
  name: string;
  target_id: string | null;
  waiting_for: ServiceName[];
  failed_in: ServiceName[];
  failure: string | null;
  replayable: boolean;
  created_at: Date;
}

export const outboxMigration = (schema: string) =>
  sqlMigration(
    'Outbox1766620800000',
    `create table ${schema}.outbox (
       id uuid primary key,
       seq bigint generated always as identity,
       workspace_id uuid,
       workspace_slug text,
       name text not null,
       target_id uuid,
       subject text,
       event text,
       waiting_for text[] not null,
       failed_in text[] not null default '{}',
       failure text,
       published_at timestamptz,
       created_at timestamptz not null default now()
     ) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000);
     create index on ${schema}.outbox (seq) where published_at is null;
     create view ${schema}.published_outbox as
       select id, workspace_id, workspace_slug, name, target_id, waiting_for, failed_in, failure,
              event is not null as replayable, created_at
       from ${schema}.outbox;`,
  );

const GATHER_MS = 200;

/** An event's row commits with the change and stays until every service that handles it has finished. */
export class Outbox {
  readonly table: Sql;
  private readonly recorded = new GroupCommit<object>((rows) => this.insert(this.database, rows));
  private leaving: NodeJS.Timeout | undefined;

  constructor(
    private readonly database: Database,
    private readonly wakeRelay: () => void,
  ) {
    this.table = raw(`${database.schema}.outbox`);
  }

  async add(tx: Transaction, events: NewEvent[]): Promise<void> {
    if (events.length === 0) return;
    await this.insert(tx, this.rowsOf(events));
    tx.afterCommit(this.wakeRelay);
  }

  /** For events that go with no change, such as a refusal or a recall. They gather a moment before they leave. */
  async record(events: NewEvent[]): Promise<void> {
    if (events.length === 0) return;
    await this.recorded.add(this.rowsOf(events));
    this.leaving ??= setTimeout(() => {
      this.leaving = undefined;
      this.wakeRelay();
    }, GATHER_MS).unref();
  }

  /** A dead letter for work that no event stands for, such as input that was refused. It keeps no text and cannot be replayed. */
  async refuse(letter: {
    id: string;
    name: string;
    reason: string;
    workspace?: WorkspaceRef;
    targetId?: string;
  }): Promise<void> {
    await this.database.run(sql`
      insert into ${this.table} (id, workspace_id, workspace_slug, name, target_id, waiting_for, failed_in, failure, published_at)
      values (${letter.id}, ${letter.workspace?.id ?? null}, ${letter.workspace?.slug ?? null}, ${letter.name},
              ${letter.targetId ?? null}, '{}', ${[this.database.schema]}, ${letter.reason}, now())
      on conflict (id) do nothing`);
  }

  private rowsOf(events: NewEvent[]): object[] {
    const at = new Date().toISOString();
    return events.map(({ id = uuid(), ...event }) => ({
      id,
      workspace_id: event.workspace.id,
      workspace_slug: event.workspace.slug,
      name: event.name,
      target_id: event.targetId,
      subject: eventSubject(event.workspace.slug, event.name),
      event: JSON.stringify(
        toCloudEvent(this.database.schema, { ...event, id, at }, traceparentFor(event.targetId)),
      ),
      waiting_for: handlersOf(event.name),
    }));
  }

  private async insert(queries: Queries, rows: object[]): Promise<void> {
    await queries.prepared(
      'add-events',
      sql`
        insert into ${this.table} (id, workspace_id, workspace_slug, name, target_id, subject, event, waiting_for)
        select id, workspace_id, workspace_slug, name, target_id, subject, event, waiting_for
        from jsonb_populate_recordset(null::${this.table}, ${JSON.stringify(rows)}::jsonb)
        on conflict (id) do nothing`,
    );
  }
}
