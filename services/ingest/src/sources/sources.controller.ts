import { Controller } from '@nestjs/common';
import { Answers, type Asked } from '#bus';
import { getSource, listSources, type Page, type Source, submitSession, submitSource } from '#contracts';
import { Acceptance } from '../accepting/acceptance.js';
import { fileSubmission, sessionSubmission } from '../accepting/submission.js';
import { SourceList } from './source-list.js';

@Controller()
export class SourcesController {
  constructor(
    private readonly acceptance: Acceptance,
    private readonly sources: SourceList,
  ) {}

  @Answers(submitSession)
  async submitSession({ caller, input, idempotency }: Asked<typeof submitSession>): Promise<Source> {
    const ids = await this.acceptance.accept(caller, sessionSubmission(input), { idempotency });
    return this.sources.one(caller, ids);
  }

  @Answers(submitSource)
  async submitFile({ caller, input, idempotency }: Asked<typeof submitSource>): Promise<{ items: Source[] }> {
    const ids = await this.acceptance.accept(caller, fileSubmission(input), { idempotency });
    return { items: await this.sources.byIds(caller, ids) };
  }

  @Answers(listSources)
  list({ caller, input }: Asked<typeof listSources>): Promise<Page<Source>> {
    return this.sources.page(caller, input);
  }

  @Answers(getSource)
  get({ caller, input }: Asked<typeof getSource>): Promise<Source> {
    return this.sources.one(caller, [input.id]);
  }
}
