import { Controller, Get, Post, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { createWorkspace, listDeadLetters, replayDeadLetter } from '#contracts';
import { API_ROOT, Operation } from './operation.js';
import { RestRelay } from './rest-relay.js';

@Controller(API_ROOT)
export class OperatorController {
  constructor(private readonly relay: RestRelay) {}

  @Post('workspaces')
  @Operation(createWorkspace, 'Create a workspace', {
    answers: [[201, 'The workspace and its owner.']],
    example: {
      slug: 'acme',
      owner: { email: 'sam@example.com', name: 'Sam', password: 'correct horse battery' },
    },
  })
  createWorkspace(@Req() request: FastifyRequest) {
    return this.relay.ask(createWorkspace, request);
  }

  @Get('dead-letters')
  @Operation(listDeadLetters, 'List the work that a service gave up on')
  listDeadLetters(@Req() request: FastifyRequest) {
    return this.relay.ask(listDeadLetters, request);
  }

  @Post('dead-letters/:id/replay')
  @Operation(replayDeadLetter, 'Try a dead letter again')
  replayDeadLetter(@Req() request: FastifyRequest) {
    return this.relay.ask(replayDeadLetter, request);
  }
}
