import { Module } from '@nestjs/common';
import { RelayModule } from '../relay/relay.module.js';
import { McpController } from './mcp.controller.js';

@Module({ imports: [RelayModule], controllers: [McpController] })
export class McpModule {}
