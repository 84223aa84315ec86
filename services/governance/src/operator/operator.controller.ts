import { Controller } from '@nestjs/common';
import { Answers, Calls } from '#bus';
import * as contracts from '#contracts';
import { Database } from '#platform';
import type { AnswerTo, RequestTo } from '../shared/index.js';
import { CreateWorkspace } from './create-workspace.js';
import { getStatus } from './get-status.js';
import { listDeadLetters } from './list-dead-letters.js';
import { replayDeadLetter } from './replay-dead-letter.js';

@Controller()
export class OperatorController {
  constructor(
    private readonly calls: Calls,
    private readonly createWorkspace: CreateWorkspace,
    private readonly database: Database,
  ) {}

  @Answers(contracts.createWorkspace)
  onCreateWorkspace(request: RequestTo<'createWorkspace'>): AnswerTo<'createWorkspace'> {
    return this.createWorkspace.run(request);
  }

  @Answers(contracts.getStatus)
  onGetStatus(request: RequestTo<'getStatus'>): AnswerTo<'getStatus'> {
    return getStatus(this.database, this.calls, request);
  }

  @Answers(contracts.listDeadLetters)
  onListDeadLetters(request: RequestTo<'listDeadLetters'>): AnswerTo<'listDeadLetters'> {
    return listDeadLetters(this.database, request);
  }

  @Answers(contracts.replayDeadLetter)
  onReplayDeadLetter(request: RequestTo<'replayDeadLetter'>): AnswerTo<'replayDeadLetter'> {
    return replayDeadLetter(this.database, this.calls, request);
  }
}
