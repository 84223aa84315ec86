import { Controller } from '@nestjs/common';
import { Answers, Outbox } from '#bus';
import * as contracts from '#contracts';
import { Database } from '#platform';
import { Quotas } from '../review/proposals/index.js';
import { Transactions, type AnswerTo, type RequestTo } from '../shared/index.js';
import { eraseMemory } from './erase/erase-memory.js';
import { EraseSubject } from './erase/erase-subject.js';
import { Retract } from './retract/retract.js';
import { exportPage } from './transfer/export-page.js';
import { ImportLines } from './transfer/import-lines.js';

@Controller()
export class PortabilityController {
  constructor(
    private readonly database: Database,
    private readonly eraseSubject: EraseSubject,
    private readonly importLines: ImportLines,
    private readonly outbox: Outbox,
    private readonly quotas: Quotas,
    private readonly retract: Retract,
    private readonly transactions: Transactions,
  ) {}

  @Answers(contracts.exportPage)
  onExportPage(request: RequestTo<'exportPage'>): AnswerTo<'exportPage'> {
    return exportPage(this.database, this.outbox, request);
  }

  @Answers(contracts.importLines)
  onImportLines(request: RequestTo<'importLines'>): AnswerTo<'importLines'> {
    return this.importLines.run(request);
  }

  @Answers(contracts.eraseMemory)
  onEraseMemory(request: RequestTo<'eraseMemory'>) {
    return eraseMemory(this.transactions, this.quotas, request);
  }

  @Answers(contracts.eraseSubject)
  onEraseSubject(request: RequestTo<'eraseSubject'>): AnswerTo<'eraseSubject'> {
    return this.eraseSubject.run(request);
  }

  @Answers(contracts.retract)
  onRetract(request: RequestTo<'retract'>): AnswerTo<'retract'> {
    return this.retract.run(request);
  }
}
