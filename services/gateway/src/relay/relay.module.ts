import { Module } from '@nestjs/common';
import { RateLimits } from './rate-limits.js';
import { Relay } from './relay.js';

@Module({ providers: [Relay, RateLimits], exports: [Relay, RateLimits] })
export class RelayModule {}
