import { Module } from '@nestjs/common';
import type { ServiceDefinition } from '#bus';

@Module({})
class SearchModule {}

export const searchService: ServiceDefinition = { name: 'search', module: SearchModule };
