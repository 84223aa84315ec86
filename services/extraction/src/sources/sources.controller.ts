import { Controller } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import { type Delivery, OnEvents } from '#bus';
import type { DomainEvent } from '#contracts';
import { isOutage } from '#platform';
import { LlmFailure } from '../llm/failure.js';
import { Extractions } from './extractions.js';
import { Extractor } from './extractor.js';

const reasonFor = (error: unknown): string =>
  `${error instanceof LlmFailure ? error.message : 'Extraction failed with an internal error.'} Send the source again, or ask the operator to replay it.`;

@Controller()
export class SourcesController {
  constructor(
    private readonly extractions: Extractions,
    private readonly extractor: Extractor,
  ) {}

  @OnEvents(['source.accepted'], { batchSize: 1, concurrency: 4 })
  async accepted(
    @Payload() events: DomainEvent<'source.accepted'>[],
    @Ctx() delivery: Delivery,
  ): Promise<void> {
    for (const event of events) {
      try {
        const source = await this.extractions.unread(event.data.source_id);
        if (source) await this.extractions.commit(event, await this.extractor.extract(source));
      } catch (error) {
        if (delivery.isLastAttempt && !isOutage(error)) await this.extractions.fail(event, reasonFor(error));
        throw error;
      }
    }
  }

  @OnEvents(['source.filed'])
  filed(events: DomainEvent<'source.filed'>[]): Promise<void> {
    return this.extractions.forget(events.map(({ data }) => data.source_id));
  }

  @OnEvents(['subject.erased'])
  async erased(events: DomainEvent<'subject.erased'>[]): Promise<void> {
    for (const event of events) await this.extractions.forgetSubject(event);
  }
}
