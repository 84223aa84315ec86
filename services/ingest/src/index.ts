import { Module } from '@nestjs/common';
import type { ServiceDefinition } from '#bus';
import { Acceptance } from './accepting/acceptance.js';
import { IntakeController } from './accepting/intake.controller.js';
import { KnownChunks } from './accepting/known-chunks.js';
import { Screening } from './accepting/screening.js';
import { filenames } from './migrations/filenames.js';
import { initial } from './migrations/initial.js';
import { metadata } from './migrations/metadata.js';
import { ungrounded } from './migrations/ungrounded.js';
import { warnings } from './migrations/warnings.js';
import { Expiry } from './progress/expiry.js';
import { ProgressController } from './progress/progress.controller.js';
import { ingestSettings } from './settings.js';
import { SourceList } from './sources/source-list.js';
import { SourcesController } from './sources/sources.controller.js';

@Module({
  controllers: [SourcesController, IntakeController, ProgressController],
  providers: [Acceptance, Screening, KnownChunks, SourceList, Expiry],
})
class IngestModule {}

export const ingestService: ServiceDefinition = {
  name: 'ingest',
  module: IngestModule,
  settings: ingestSettings,
  store: { migrations: [initial, filenames, ungrounded, warnings, metadata] },
};
