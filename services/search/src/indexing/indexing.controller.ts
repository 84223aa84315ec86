import { Controller } from '@nestjs/common';
import { v5 as derivedId } from 'uuid';
import { OnFacts, Outbox } from '#bus';
import { SYSTEM, type Fact } from '#contracts';
import { Database } from '#platform';
import { IndexKeeper } from './index-keeper.js';

@Controller()
export class IndexingController {
  constructor(
    private readonly keeper: IndexKeeper,
    private readonly database: Database,
    private readonly outbox: Outbox,
  ) {}

  @OnFacts(['memory.embedded'])
  async index(facts: Fact<'memory.embedded'>[]): Promise<void> {
    await this.keeper.update(facts.map(({ data }) => data.memory_id));
    const indexed = facts.map(({ id, workspace, data: { memory_id, scope, version } }) => ({
      id: derivedId(`memory.indexed ${id}`, derivedId.URL),
      name: 'memory.indexed' as const,
      workspace,
      actor: SYSTEM,
      targetId: memory_id,
      data: { memory_id, scope, version },
    }));
    await this.database.transaction((tx) => this.outbox.add(tx, indexed));
  }

  @OnFacts(['memory.hidden', 'memory.erased'])
  remove(facts: Fact<'memory.hidden' | 'memory.erased'>[]): Promise<void> {
    return this.keeper.update(facts.map(({ data }) => data.memory_id));
  }
}
