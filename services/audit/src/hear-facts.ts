import { Controller } from '@nestjs/common';
import { OnEveryFact } from '#bus';
import type { Fact } from '#contracts';
import { AppendEntries } from './log/append-entries.js';
import { Receipts } from './receipts/receipts.js';

const isRecall = (fact: Fact): fact is Fact<'recall.served'> => fact.name === 'recall.served';

@Controller()
export class HearFacts {
  constructor(
    private readonly log: AppendEntries,
    private readonly receipts: Receipts,
  ) {}

  @OnEveryFact({ batchSize: 500 })
  async hear(facts: Fact[]): Promise<void> {
    await this.log.append(facts.filter((fact) => !isRecall(fact)));
    await this.receipts.keep(facts.filter(isRecall));
  }
}
