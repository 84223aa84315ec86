import { Module } from '@nestjs/common';
import type { ServiceDefinition } from '#bus';
import { ModelsController } from './models/models.controller.js';
import { Models } from './models/models.js';
import { embeddingSettings } from './settings.js';
import { Attendance } from './vectors/attendance.js';
import { vectorsMigration } from './vectors/migration.js';
import { modelChangeMigration } from './vectors/model-change-migration.js';
import { ModelRecord } from './vectors/model-record.js';
import { Rebuild } from './vectors/rebuild.js';
import { Refusals } from './vectors/refusals.js';
import { VectorsController } from './vectors/vectors.controller.js';
import { Vectors } from './vectors/vectors.js';

export { prepareModels } from './models/prepare-models.js';
export type { ModelProgress } from './store/model-store.js';

@Module({
  controllers: [ModelsController, VectorsController],
  providers: [Models, Vectors, ModelRecord, Attendance, Refusals, Rebuild],
})
class EmbeddingModule {}

export const embeddingService: ServiceDefinition = {
  name: 'embedding',
  module: EmbeddingModule,
  settings: embeddingSettings,
  store: { migrations: [vectorsMigration, modelChangeMigration] },
};
