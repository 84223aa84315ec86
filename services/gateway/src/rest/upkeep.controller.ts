import { Controller, Get, Post, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import {
  eraseSubject,
  getStatus,
  listAudit,
  listConflicts,
  resolveConflict,
  retract,
  verifyAudit,
} from '#contracts';
import { API_ROOT, Operation } from './operation.js';
import { RestRelay } from './rest-relay.js';

@Controller(API_ROOT)
export class UpkeepController {
  constructor(private readonly relay: RestRelay) {}

  @Get('conflicts')
  @Operation(listConflicts, 'List contradictions and duplicates')
  listConflicts(@Req() request: FastifyRequest) {
    return this.relay.ask(listConflicts, request);
  }

  @Post('conflicts/:id/resolve')
  @Operation(resolveConflict, 'Settle a conflict', {
    example: { keep: ['0195f3a2-7c1e-7d40-9b55-3f6a1c2d8e01'] },
  })
  resolveConflict(@Req() request: FastifyRequest) {
    return this.relay.ask(resolveConflict, request);
  }

  @Post('erasures')
  @Operation(eraseSubject, 'Erase everything about an end user', {
    description: 'For the owner. It cannot be undone.',
    example: { subject: 'customer-1042' },
  })
  eraseSubject(@Req() request: FastifyRequest) {
    return this.relay.ask(eraseSubject, request);
  }

  @Post('retractions')
  @Operation(retract, 'Retract all that came from one key or one session', {
    description: 'For the owner. Give exactly one of the two fields.',
    example: { session_id: 'chat-4711' },
  })
  retract(@Req() request: FastifyRequest) {
    return this.relay.ask(retract, request);
  }

  @Get('audit')
  @Operation(listAudit, 'Read the audit log')
  listAudit(@Req() request: FastifyRequest) {
    return this.relay.ask(listAudit, request);
  }

  @Get('audit/verify')
  @Operation(verifyAudit, "Verify the audit log's hash chain")
  verifyAudit(@Req() request: FastifyRequest) {
    return this.relay.ask(verifyAudit, request);
  }

  @Get('status')
  @Operation(getStatus, "See whether the workspace's work is done")
  getStatus(@Req() request: FastifyRequest) {
    return this.relay.ask(getStatus, request);
  }
}
