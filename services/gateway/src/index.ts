import { Module } from '@nestjs/common';
import type { ServiceDefinition } from '#bus';

@Module({})
class GatewayModule {}

export const gatewayService: ServiceDefinition = { name: 'gateway', module: GatewayModule };
