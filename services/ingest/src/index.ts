import { Module } from '@nestjs/common';
import type { ServiceDefinition } from '#bus';

@Module({})
class IngestModule {}

export const ingestService: ServiceDefinition = { name: 'ingest', module: IngestModule };
