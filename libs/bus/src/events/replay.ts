import { Controller, type Type } from '@nestjs/common';
import { ById, Nothing, openCall, type ServiceName } from '#contracts';
import { Database, sql } from '#platform';
import { Answers, type Asked } from '../calls/answers.js';
import { Outbox } from './outbox.js';

/** Hands a dead letter in this service's outbox back to the services that gave up on it. */
export const replayCall = (service: ServiceName) => openCall(service, 'replay', ById, Nothing);

export function replayController(service: ServiceName): Type {
  const call = replayCall(service);

  @Controller()
  class ReplayController {
    constructor(
      private readonly database: Database,
      private readonly outbox: Outbox,
    ) {}

    @Answers(call)
    async replay({ input }: Asked<typeof call>): Promise<void> {
      await this.database.run(sql`
        update ${this.outbox.table}
        set waiting_for = waiting_for || failed_in, failed_in = '{}', failure = null, published_at = null
        where id = ${input.id} and event is not null`);
    }
  }
  return ReplayController;
}
