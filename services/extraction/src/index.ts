import { Module } from '@nestjs/common';
import type { ServiceDefinition } from '#bus';
import { JudgeController } from './judge/judge.controller.js';
import { Llm } from './llm/llm.js';
import { TokenBudget } from './llm/token-budget.js';
import { dueDatesMigration, initialMigration } from './migration.js';
import { Models } from './models.js';
import { NotesController } from './notes/notes.controller.js';
import { Outages } from './outages.js';
import { RemoteModels } from './remote-models.js';
import { extractionSettings } from './settings.js';
import { Extractions } from './sources/extractions.js';
import { ExtractorController } from './sources/extractor.controller.js';
import { Extractor } from './sources/extractor.js';
import { SourcesController } from './sources/sources.controller.js';

@Module({
  controllers: [SourcesController, ExtractorController, NotesController, JudgeController],
  providers: [{ provide: Models, useClass: RemoteModels }, Extractions, Extractor, Llm, Outages, TokenBudget],
})
class ExtractionModule {}

export const extractionService: ServiceDefinition = {
  name: 'extraction',
  module: ExtractionModule,
  settings: extractionSettings,
  store: { migrations: [initialMigration, dueDatesMigration] },
};
