import { Module } from '@nestjs/common';
import type { ServiceDefinition } from '#bus';

@Module({})
class ExtractionModule {}

export const extractionService: ServiceDefinition = { name: 'extraction', module: ExtractionModule };
