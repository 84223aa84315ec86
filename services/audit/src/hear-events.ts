import { Controller } from '@nestjs/common';
import { OnEveryEvent } from '#bus';
import type { DomainEvent } from '#contracts';
import { AppendEntries } from './log/append-entries.js';
import { Receipts } from './receipts/receipts.js';

const isRecall = (event: DomainEvent): event is DomainEvent<'recall.served'> =>
  event.name === 'recall.served';

@Controller()
export class HearEvents {
  constructor(
    private readonly log: AppendEntries,
    private readonly receipts: Receipts,
  ) {}

  @OnEveryEvent({ batchSize: 500 })
  async hear(events: DomainEvent[]): Promise<void> {
    await this.log.append(events.filter((event) => !isRecall(event)));
    await this.receipts.keep(events.filter(isRecall));
  }
}
