import { Controller, type Type } from '@nestjs/common';
import { conditionOf, type Condition, type ServiceName } from '#contracts';
import { Answers, type Asked } from '../calls/answers.js';

type Reporter = (workspaceId: string) => Partial<Condition> | Promise<Partial<Condition>>;

/** What a service adds to `GET /status` beyond its outbox: an absent model, a rebuild under way. */
export class Conditions {
  private readonly reporters: Reporter[] = [];

  add(reporter: Reporter): void {
    this.reporters.push(reporter);
  }

  async of(workspaceId: string): Promise<Condition> {
    const reports = await Promise.all(this.reporters.map(async (report) => report(workspaceId)));
    const total = (field: 'pending' | 'blocked') =>
      reports.reduce((sum, report) => sum + (report[field] ?? 0), 0);
    return {
      state: reports.some(({ state }) => state === 'degraded') ? 'degraded' : 'up',
      pending: total('pending'),
      blocked: total('blocked'),
    };
  }
}

export function conditionController(service: ServiceName): Type {
  const call = conditionOf(service);

  @Controller()
  class ConditionController {
    constructor(private readonly conditions: Conditions) {}

    @Answers(call)
    report({ input }: Asked<typeof call>): Promise<Condition> {
      return this.conditions.of(input.workspace_id);
    }
  }
  return ConditionController;
}
