import type { NatsConnection } from '@nats-io/transport-node';
import { sql, type Database } from '#platform';
import { EVENTS_STREAM, managerOf } from '../jetstream/streams.js';
import type { Outbox } from './outbox.js';
import { GRACE_MS, overdueIn, type Overdue } from './overdue.js';
import { sendPastBacklogs } from './overtaking.js';
import { durableName } from './routing.js';

/** Whatever was published before `before` and reached the stream lies at or below `position`. */
interface Mark {
  before: Date;
  position: number;
  streamCreated: string;
  /** When the consumer was first seen to have finished all of that. */
  passedAt?: number;
}

/**
 * Emits again the events that a service has not settled although its consumer is past them: the stream lost them, or
 * the settlement was lost. Those that may still be in its backlog stay there, or overtake it.
 */
export class Sweep {
  private marks = new Map<string, Mark>();

  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly nats: NatsConnection,
  ) {}

  async run(): Promise<void> {
    const overdue = await this.database.rows<Overdue>(overdueIn(this.outbox.table));
    const marks = new Map<string, Mark>();
    const passed = new Map<string, Date | undefined>();
    for (const line of overdue) {
      for (const durable of line.waiting_for.map((service) => durableName(service, line.name))) {
        if (!passed.has(durable)) passed.set(durable, await this.passedBy(durable, line.before, marks));
        const lostBefore = passed.get(durable);
        if (lostBefore) await this.emitAgain({ ...line, before: lostBefore });
      }
    }
    this.marks = marks;
    await sendPastBacklogs(this.database, this.outbox.table, this.nats, overdue);
  }

  /** The time before which the consumer has finished all that it got, if known. Until then its mark goes in `kept`. */
  private async passedBy(durable: string, before: Date, kept: Map<string, Mark>): Promise<Date | undefined> {
    const { consumers, streams } = await managerOf(this.nats);
    const consumer = await consumers.info(EVENTS_STREAM.name, durable).catch(() => undefined);
    if (!consumer) return undefined;
    if (consumer.num_pending + consumer.num_ack_pending === 0) return before;

    const stream = await streams.info(EVENTS_STREAM.name).catch(() => undefined);
    if (!stream) return undefined;
    const known = this.marks.get(durable);
    const holds = known?.streamCreated === stream.created && known.position <= stream.state.last_seq;
    const mark = holds ? known : { before, position: stream.state.last_seq, streamCreated: stream.created };
    if (consumer.ack_floor.stream_seq >= mark.position) mark.passedAt ??= Date.now();
    if (mark.passedAt && Date.now() - mark.passedAt >= GRACE_MS) return mark.before;
    kept.set(durable, mark);
    return undefined;
  }

  private async emitAgain({ name, waiting_for, workspace_id, before }: Overdue): Promise<void> {
    const { table } = this.outbox;
    await this.database.run(sql`
      update ${table} set published_at = null
      where id = any(array(
        select id from ${table}
        where name = ${name} and waiting_for = ${waiting_for} and workspace_id = ${workspace_id}
          and published_at < ${before} for update skip locked))`);
  }
}

export async function forgetRefusals(database: Database, { table }: Outbox): Promise<void> {
  await database.run(
    sql`delete from ${table} where event is null and created_at < now() - interval '30 days'`,
  );
}
