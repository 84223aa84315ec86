import { Module } from '@nestjs/common';
import type { ServiceDefinition } from '#bus';
import { ModelsController } from './models/models.controller.js';
import { Models } from './models/models.js';
import { embeddingSettings } from './settings.js';
import { vectorsMigration } from './vectors/migration.js';
import { Rebuild } from './vectors/rebuild.js';
import { VectorsController } from './vectors/vectors.controller.js';
import { Vectors } from './vectors/vectors.js';

export { prepareModels } from './models/prepare-models.js';
export type { ModelProgress } from './store/model-store.js';

@Module({ controllers: [ModelsController, VectorsController], providers: [Models, Vectors, Rebuild] })
class EmbeddingModule {}

export const embeddingService: ServiceDefinition = {
  name: 'embedding',
  module: EmbeddingModule,
  settings: embeddingSettings,
  store: { migrations: [vectorsMigration] },
};
