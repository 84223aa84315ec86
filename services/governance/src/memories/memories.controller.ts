import { Controller } from '@nestjs/common';
import { Answers, OnEvents } from '#bus';
import type { DomainEvent } from '#contracts';
import * as contracts from '#contracts';
import { Database } from '#platform';
import { MemoryGuard } from '#recall';
import { Transactions, type AnswerTo, type RequestTo } from '../shared/index.js';
import { ComposeBrief } from './briefs/compose-brief.js';
import { CAMPAIGN_HISTORY, HANDOFF, MEETING_BRIEF } from './briefs/outlines.js';
import { clearFlag } from './change/clear-flag.js';
import { EditMemory } from './change/edit-memory.js';
import { keepCleanScans } from './change/keep-clean-scans.js';
import { MoveTiers } from './change/move-tiers.js';
import { reopenMemory } from './change/reopen-memory.js';
import { restoreMemory } from './change/restore-memory.js';
import { listConflicts } from './conflicts/list-conflicts.js';
import { resolveConflict } from './conflicts/resolve-conflict.js';
import { getHistory } from './read/get-history.js';
import { getMemory } from './read/get-memory.js';
import { getTimeline } from './read/get-timeline.js';
import { ListMemories } from './read/list-memories.js';
import { listSubjects } from './read/list-subjects.js';
import { ListWhere } from './read/list-where.js';
import { HotTier } from './record/index.js';

@Controller()
export class MemoriesController {
  constructor(
    private readonly composeBrief: ComposeBrief,
    private readonly database: Database,
    private readonly editMemory: EditMemory,
    private readonly guard: MemoryGuard,
    private readonly hotTier: HotTier,
    private readonly listMemories: ListMemories,
    private readonly listWhere: ListWhere,
    private readonly moveTiers: MoveTiers,
    private readonly transactions: Transactions,
  ) {}

  @Answers(contracts.getMemory)
  onGetMemory(request: RequestTo<'getMemory'>): AnswerTo<'getMemory'> {
    return getMemory(this.database, this.guard, request);
  }

  @Answers(contracts.getHistory)
  onGetHistory(request: RequestTo<'getHistory'>): AnswerTo<'getHistory'> {
    return getHistory(this.database, this.guard, request);
  }

  @Answers(contracts.getTimeline)
  onGetTimeline(request: RequestTo<'getTimeline'>): AnswerTo<'getTimeline'> {
    return getTimeline(this.database, this.guard, request);
  }

  @Answers(contracts.listMemories)
  onListMemories(request: RequestTo<'listMemories'>): AnswerTo<'listMemories'> {
    return this.listMemories.run(request);
  }

  @Answers(contracts.listSubjects)
  onListSubjects(request: RequestTo<'listSubjects'>): AnswerTo<'listSubjects'> {
    return listSubjects(this.database, request);
  }

  @Answers(contracts.listWhere)
  onListWhere(request: RequestTo<'listWhere'>): AnswerTo<'listWhere'> {
    return this.listWhere.run(request);
  }

  @Answers(contracts.editMemory)
  onEditMemory(request: RequestTo<'editMemory'>): AnswerTo<'editMemory'> {
    return this.editMemory.run(request);
  }

  @Answers(contracts.restoreMemory)
  onRestoreMemory(request: RequestTo<'restoreMemory'>): AnswerTo<'restoreMemory'> {
    return restoreMemory(this.transactions, this.hotTier, request);
  }

  @Answers(contracts.reopenMemory)
  onReopenMemory(request: RequestTo<'reopenMemory'>): AnswerTo<'reopenMemory'> {
    return reopenMemory(this.transactions, request);
  }

  @Answers(contracts.keepCleanScans)
  onKeepCleanScans(request: RequestTo<'keepCleanScans'>) {
    return keepCleanScans(this.database, request);
  }

  @Answers(contracts.clearFlag)
  onClearFlag(request: RequestTo<'clearFlag'>): AnswerTo<'clearFlag'> {
    return clearFlag(this.transactions, this.guard, request);
  }

  @Answers(contracts.listConflicts)
  onListConflicts(request: RequestTo<'listConflicts'>): AnswerTo<'listConflicts'> {
    return listConflicts(this.database, this.guard, request);
  }

  @Answers(contracts.resolveConflict)
  onResolveConflict(request: RequestTo<'resolveConflict'>): AnswerTo<'resolveConflict'> {
    return resolveConflict(this.transactions, this.guard, request);
  }

  @Answers(contracts.getBrief)
  onGetBrief(request: RequestTo<'getBrief'>): AnswerTo<'getBrief'> {
    return this.composeBrief.run(request, MEETING_BRIEF);
  }

  @Answers(contracts.getHandoff)
  onGetHandoff(request: RequestTo<'getHandoff'>): AnswerTo<'getHandoff'> {
    return this.composeBrief.run(request, HANDOFF);
  }

  @Answers(contracts.getCampaignHistory)
  onGetCampaignHistory(request: RequestTo<'getCampaignHistory'>): AnswerTo<'getCampaignHistory'> {
    return this.composeBrief.run(request, CAMPAIGN_HISTORY);
  }

  @OnEvents(['recall.served'], { batchSize: 200 })
  onRecalled(events: DomainEvent<'recall.served'>[]) {
    return this.moveTiers.noteUse(events);
  }
}
