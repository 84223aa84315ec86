import { Module } from '@nestjs/common';
import { ComposeBrief } from './briefs/compose-brief.js';
import { SumTallies } from './briefs/sum-tallies.js';
import { EditMemory } from './change/edit-memory.js';
import { MoveTiers } from './change/move-tiers.js';
import { DetectConflicts } from './conflicts/detect-conflicts.js';
import { LapseExpiredConflicts } from './conflicts/lapse-expired-conflicts.js';
import { MemoriesController } from './memories.controller.js';
import { ListMemories } from './read/list-memories.js';
import { ListWhere } from './read/list-where.js';
import { HotTier } from './record/index.js';
import { DraftBuilder, MemoryWriter, SimilarMemories, TextChecker } from './write/index.js';

@Module({
  controllers: [MemoriesController],
  providers: [
    ComposeBrief,
    DetectConflicts,
    DraftBuilder,
    EditMemory,
    HotTier,
    LapseExpiredConflicts,
    ListMemories,
    ListWhere,
    MemoryWriter,
    MoveTiers,
    SimilarMemories,
    SumTallies,
    TextChecker,
  ],
  exports: [DetectConflicts, DraftBuilder, HotTier, MemoryWriter, SimilarMemories, TextChecker],
})
export class MemoriesModule {}
