import { Calls, type OutboxRow } from '#bus';
import { conditionOf, describeExtractor, SERVICE_NAMES, type ServiceName } from '#contracts';
import { Database, sql } from '#platform';
import { ProposalEntity } from '../entities/index.js';
import type { RequestTo } from '../shared/index.js';
import { allOutboxes } from './outboxes.js';

type Backlog = Pick<OutboxRow, 'name' | 'waiting_for'> & { count: number };

const DOWN = { state: 'down', pending: 0, blocked: 0 } as const;

const sum = (numbers: number[]) => numbers.reduce((total, next) => total + next, 0);

/** Governance judges memories and proposals on these events, with the models of other services. */
const JUDGED_ON = ['memory.indexed', 'memory.proposed'];

const needed = (service: ServiceName, event: string): ServiceName[] =>
  service === 'governance' && JUDGED_ON.includes(event) ? ['extraction', 'embedding', 'search'] : [service];

export async function getStatus(database: Database, calls: Calls, { caller }: RequestTo<'getStatus'>) {
  const workspace_id = caller.workspace.id;
  const extractor = calls
    .ask(describeExtractor, { workspace_id })
    .catch(() => ({ extractor: null, llm: null }));
  // Conditions first: a rebuild that ends in between leaves its last events in an outbox.
  const conditions = await Promise.all(
    SERVICE_NAMES.map(async (name) => ({
      name,
      ...(await calls.ask(conditionOf(name), { workspace_id }).catch(() => DOWN)),
    })),
  );
  const services = Object.fromEntries(conditions.map(({ name, state }) => [name, state]));
  const backlog = await database.rows<Backlog>(sql`
    select name, waiting_for, count(*) from ${await allOutboxes(database)} outbox
    where workspace_id = ${workspace_id} group by name, waiting_for`);
  const held = await database.manager.countBy(ProposalEntity, { workspace_id, status: 'held' });

  const countOf = (matches: (rows: Backlog) => boolean) =>
    sum(backlog.filter(matches).map(({ count }) => count));
  const isDead = ({ waiting_for }: Backlog) => waiting_for.length === 0;
  const isStuck = ({ name, waiting_for }: Backlog) =>
    waiting_for.every((service) => needed(service, name).some((one) => services[one] === 'degraded'));
  const pending = countOf((rows) => !isStuck(rows)) + sum(conditions.map((one) => one.pending));
  return {
    idle: pending === 0,
    pending,
    blocked:
      countOf((rows) => isStuck(rows) && !isDead(rows)) + held + sum(conditions.map((one) => one.blocked)),
    failed: countOf(isDead),
    services,
    ...(await extractor),
  };
}
