import { Module } from '@nestjs/common';
import type { ServiceDefinition } from '#bus';
import { configureHttp, createAdapter } from './http/server.js';
import { RestModule } from './rest/rest.module.js';
import { gatewaySettings } from './settings.js';

@Module({ imports: [RestModule] })
class GatewayModule {}

export const gatewayService: ServiceDefinition = {
  name: 'gateway',
  module: GatewayModule,
  settings: gatewaySettings,
  http: { adapter: createAdapter, configure: configureHttp },
};
