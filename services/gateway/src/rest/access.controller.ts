import { Controller, Delete, Get, Post, Put, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import {
  createScope,
  issueKey,
  listGrants,
  listKeys,
  listScopes,
  removeGrant,
  revokeKey,
  setGrant,
} from '#contracts';
import { API_ROOT, Operation } from './operation.js';
import { RestRelay } from './rest-relay.js';

@Controller(API_ROOT)
export class AccessController {
  constructor(private readonly relay: RestRelay) {}

  @Get('scopes')
  @Operation(listScopes, 'List the scopes that the caller may read')
  listScopes(@Req() request: FastifyRequest) {
    return this.relay.ask(listScopes, request);
  }

  @Post('scopes')
  @Operation(createScope, 'Create a scope', {
    answers: [[201, 'The scope.']],
    example: { slug: 'northwind', name: 'Northwind Traders', kind: 'client' },
  })
  createScope(@Req() request: FastifyRequest) {
    return this.relay.ask(createScope, request);
  }

  @Get('scopes/:slug/grants')
  @Operation(listGrants, "List a scope's grants")
  listGrants(@Req() request: FastifyRequest) {
    return this.relay.ask(listGrants, request);
  }

  @Put('scopes/:slug/grants/:person_id')
  @Operation(setGrant, 'Grant a person access to a scope', { example: { access: 'write' } })
  setGrant(@Req() request: FastifyRequest) {
    return this.relay.ask(setGrant, request);
  }

  @Delete('scopes/:slug/grants/:person_id')
  @Operation(removeGrant, 'Take a grant away', { answers: [[204, 'Removed.']] })
  removeGrant(@Req() request: FastifyRequest) {
    return this.relay.ask(removeGrant, request);
  }

  @Get('keys')
  @Operation(listKeys, 'List keys')
  listKeys(@Req() request: FastifyRequest) {
    return this.relay.ask(listKeys, request);
  }

  @Post('keys')
  @Operation(issueKey, 'Issue a key', {
    description:
      'An ordinary key proposes. Only the owner may set `trusted`, which lets it write without review, or `person_id`.',
    answers: [[201, 'The key, with its secret shown this once.']],
    example: { name: 'Support agent', scopes: ['general'], max_sensitivity: 'open' },
  })
  issueKey(@Req() request: FastifyRequest) {
    return this.relay.ask(issueKey, request);
  }

  @Delete('keys/:id')
  @Operation(revokeKey, 'Revoke a key', { answers: [[204, 'Revoked.']] })
  revokeKey(@Req() request: FastifyRequest) {
    return this.relay.ask(revokeKey, request);
  }
}
