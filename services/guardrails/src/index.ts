import { Module } from '@nestjs/common';
import type { ServiceDefinition } from '#bus';
import { GuardrailsController } from './guardrails.controller.js';
import { guardrailsSettings } from './settings.js';

@Module({ controllers: [GuardrailsController] })
class GuardrailsModule {}

export const guardrailsService: ServiceDefinition = {
  name: 'guardrails',
  module: GuardrailsModule,
  settings: guardrailsSettings,
};
