import { Controller } from '@nestjs/common';
import { Answers, Calls, type Asked, type OutboxRow } from '#bus';
import { conditionOf, getStatus, SERVICE_NAMES, type ServiceName, type Status } from '#contracts';
import { Database, sql } from '#platform';
import { allOutboxes } from './outboxes.js';

type Backlog = Pick<OutboxRow, 'name' | 'waiting_for'> & { count: number };

const DOWN = { state: 'down', pending: 0, blocked: 0 } as const;

const sum = (numbers: number[]) => numbers.reduce((total, next) => total + next, 0);

/** The check for conflicts runs in governance but needs the models of extraction. */
const needed = (service: ServiceName, event: string): ServiceName =>
  service === 'governance' && event === 'memory.indexed' ? 'extraction' : service;

@Controller()
export class StatusController {
  constructor(
    private readonly calls: Calls,
    private readonly database: Database,
  ) {}

  @Answers(getStatus)
  async status({ caller }: Asked<typeof getStatus>): Promise<Status> {
    const workspace_id = caller.workspace.id;
    // Conditions first: a rebuild that ends in between leaves its last events in an outbox.
    const conditions = await Promise.all(
      SERVICE_NAMES.map(async (name) => ({
        name,
        ...(await this.calls.ask(conditionOf(name), { workspace_id }).catch(() => DOWN)),
      })),
    );
    const services = Object.fromEntries(conditions.map(({ name, state }) => [name, state]));
    const backlog = await this.database.rows<Backlog>(sql`
      select name, waiting_for, count(*) from ${await allOutboxes(this.database)} outbox
      where workspace_id = ${workspace_id} group by name, waiting_for`);
    const held = await this.database.count(
      sql`select count(*) from governance.candidates where workspace_id = ${workspace_id} and status = 'held'`,
    );

    const countOf = (matches: (rows: Backlog) => boolean) =>
      sum(backlog.filter(matches).map(({ count }) => count));
    const isStuck = ({ name, waiting_for }: Backlog) =>
      waiting_for.every((service) => services[needed(service, name)] === 'degraded');
    const pending = countOf((rows) => !isStuck(rows)) + sum(conditions.map((one) => one.pending));
    return {
      idle: pending === 0,
      pending,
      blocked: countOf(isStuck) + held + sum(conditions.map((one) => one.blocked)),
      failed: countOf(({ waiting_for }) => waiting_for.length === 0),
      services,
    };
  }
}
