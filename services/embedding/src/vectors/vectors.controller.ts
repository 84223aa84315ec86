import { Controller } from '@nestjs/common';
import { Answers, Conditions, OnEvents } from '#bus';
import {
  describeRecallModel,
  type CallOutput,
  type Condition,
  type DomainEvent,
  type EventName,
} from '#contracts';
import { Models } from '../models/models.js';
import { Attendance } from './attendance.js';
import { Rebuild } from './rebuild.js';
import { Vectors } from './vectors.js';

const WRITES = [
  'memory.approved',
  'memory.created',
  'memory.imported',
  'memory.merged',
  'memory.edited',
  'memory.reverted',
  'memory.restored',
] satisfies EventName[];

const idsOf = (events: { data: { memory_id: string } }[]) => events.map(({ data }) => data.memory_id);

@Controller()
export class VectorsController {
  constructor(
    private readonly vectors: Vectors,
    private readonly rebuild: Rebuild,
    private readonly models: Models,
    private readonly attendance: Attendance,
    conditions: Conditions,
  ) {
    conditions.add((workspaceId) => this.condition(workspaceId));
  }

  // Two at once keep the model busy while a batch is read or saved.
  @OnEvents(WRITES, { batchSize: 64, concurrency: 2 })
  written(events: DomainEvent<(typeof WRITES)[number]>[]): Promise<void> {
    return this.rebuild.givingWayTo(async () => {
      // Until the switch, searches read the outgoing model's index. Its failure must not hold back the new one.
      const outgoing = this.models.outgoingEmbedder;
      if (outgoing) await this.vectors.refresh(idsOf(events), outgoing).catch(() => undefined);
      const own = this.models.recall.require();
      await this.attendance.untilOnRecord();
      await this.vectors.refresh(idsOf(events), own);
    });
  }

  @OnEvents(['memory.erased'], { batchSize: 500 })
  async erased(events: DomainEvent<'memory.erased'>[]): Promise<void> {
    for (const id of new Set(events.map(({ workspace }) => workspace.id)))
      await this.vectors.erase(id, idsOf(events.filter(({ workspace }) => workspace.id === id)));
  }

  @Answers(describeRecallModel)
  async describe(): Promise<CallOutput<typeof describeRecallModel>> {
    const { model, dimensions } = this.models.recall.require();
    return { model, dimensions, rebuilding: await this.rebuild.isUnderWay(model) };
  }

  private async condition(workspaceId: string): Promise<Partial<Condition>> {
    const model = this.models.recall.current?.model;
    if (!model) return { state: 'degraded' };
    const remaining = await this.rebuild.remainingIn(workspaceId, model);
    if (this.models.areAllPresent) return { pending: remaining };
    // Status takes what waits for a degraded service as blocked, but these need no other model and are moving.
    return { state: 'degraded', pending: remaining + (await this.vectors.awaitedIn(workspaceId)) };
  }
}
