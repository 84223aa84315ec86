import { Module } from '@nestjs/common';
import { ReferenceController } from '../openapi/reference.controller.js';
import { RelayModule } from '../relay/relay.module.js';
import { REST_CONTROLLERS } from './controllers.js';
import { RestRelay } from './rest-relay.js';

@Module({
  imports: [RelayModule],
  controllers: [...REST_CONTROLLERS, ReferenceController],
  providers: [RestRelay],
})
export class RestModule {}
