import { Module } from '@nestjs/common';
import type { ServiceDefinition } from '#bus';
import { DashboardModule } from './dashboard/dashboard.module.js';
import { GrpcModule } from './grpc/grpc.module.js';
import { configureHttp, createAdapter } from './http/server.js';
import { McpModule } from './mcp/mcp.module.js';
import { Mem0Module } from './mem0/mem0.module.js';
import { OAuthModule } from './oauth/oauth.module.js';
import { RestModule } from './rest/rest.module.js';
import { gatewaySettings } from './settings.js';
import { SignInModule } from './sign-in/sign-in.module.js';

@Module({
  imports: [RestModule, GrpcModule, McpModule, Mem0Module, OAuthModule, DashboardModule, SignInModule],
})
class GatewayModule {}

export const gatewayService: ServiceDefinition = {
  name: 'gateway',
  module: GatewayModule,
  settings: gatewaySettings,
  http: { adapter: createAdapter, configure: configureHttp },
};
