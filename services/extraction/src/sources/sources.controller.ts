import { Controller } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import { type Delivery, OnFacts } from '#bus';
import type { Fact } from '#contracts';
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

  @OnFacts(['source.accepted'], { batchSize: 1, concurrency: 4 })
  async accepted(@Payload() facts: Fact<'source.accepted'>[], @Ctx() delivery: Delivery): Promise<void> {
    for (const fact of facts) {
      try {
        const source = await this.extractions.unread(fact.data.source_id);
        if (source) await this.extractions.commit(fact, await this.extractor.extract(source));
      } catch (error) {
        if (delivery.isLastAttempt && !isOutage(error)) await this.extractions.fail(fact, reasonFor(error));
        throw error;
      }
    }
  }

  @OnFacts(['source.filed'])
  filed(facts: Fact<'source.filed'>[]): Promise<void> {
    return this.extractions.forget(facts.map(({ data }) => data.source_id));
  }

  @OnFacts(['subject.erased'])
  async erased(facts: Fact<'subject.erased'>[]): Promise<void> {
    for (const fact of facts) await this.extractions.forgetSubject(fact);
  }
}
