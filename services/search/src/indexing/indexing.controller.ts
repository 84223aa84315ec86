import { Controller } from '@nestjs/common';
import { v5 as derivedId } from 'uuid';
import { OnEvents, Outbox } from '#bus';
import { SYSTEM, type DomainEvent } from '#contracts';
import { Database } from '#platform';
import { IndexKeeper } from './index-keeper.js';

@Controller()
export class IndexingController {
  constructor(
    private readonly keeper: IndexKeeper,
    private readonly database: Database,
    private readonly outbox: Outbox,
  ) {}

  @OnEvents(['memory.embedded'])
  async index(events: DomainEvent<'memory.embedded'>[]): Promise<void> {
    await this.keeper.update(events.map(({ data }) => data.memory_id));
    const indexed = events.map(({ id, workspace, data: { memory_id, scope, version } }) => ({
      id: derivedId(`memory.indexed ${id}`, derivedId.URL),
      name: 'memory.indexed' as const,
      workspace,
      actor: SYSTEM,
      targetId: memory_id,
      data: { memory_id, scope, version },
    }));
    await this.database.transaction((tx) => this.outbox.add(tx, indexed));
  }

  @OnEvents(['memory.hidden', 'memory.erased'])
  remove(events: DomainEvent<'memory.hidden' | 'memory.erased'>[]): Promise<void> {
    return this.keeper.update(events.map(({ data }) => data.memory_id));
  }
}
