import { Module } from '@nestjs/common';
import { RelayModule } from '../relay/relay.module.js';
import { AuthorizationServer } from './authorization-server.js';
import { OAuthClientsController } from './clients.controller.js';
import { ConsentController } from './consent.controller.js';
import { DiscoveryController } from './discovery.controller.js';

@Module({
  imports: [RelayModule],
  controllers: [DiscoveryController, OAuthClientsController, ConsentController],
  providers: [AuthorizationServer],
})
export class OAuthModule {}
