import { Controller, Get, Post, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { getBrief, getCampaignHistory, getContext, getHandoff, search } from '#contracts';
import { API_ROOT, Operation } from './operation.js';
import { RestRelay } from './rest-relay.js';

@Controller(API_ROOT)
export class RecallController {
  constructor(private readonly relay: RestRelay) {}

  @Post('search')
  @Operation(search, 'Search by meaning and by words', {
    description: 'With filters and no query it lists, newest first.',
    example: { query: 'marketing spend', types: ['decision', 'fact'], limit: 5 },
  })
  search(@Req() request: FastifyRequest) {
    return this.relay.ask(search, request);
  }

  @Post('context')
  @Operation(getContext, 'Get the memories to start a conversation with', {
    description: '`text` is ready to go into a prompt.',
    example: { query: 'plan the spring campaign', max_tokens: 800 },
  })
  getContext(@Req() request: FastifyRequest) {
    return this.relay.ask(getContext, request);
  }

  @Get('scopes/:slug/brief')
  @Operation(getBrief, 'Get a meeting brief')
  getBrief(@Req() request: FastifyRequest) {
    return this.relay.ask(getBrief, request);
  }

  @Get('scopes/:slug/handoff')
  @Operation(getHandoff, 'Get the client-safe package of a scope')
  getHandoff(@Req() request: FastifyRequest) {
    return this.relay.ask(getHandoff, request);
  }

  @Get('scopes/:slug/campaign-history')
  @Operation(getCampaignHistory, "Get a scope's outcomes in time order")
  getCampaignHistory(@Req() request: FastifyRequest) {
    return this.relay.ask(getCampaignHistory, request);
  }
}
