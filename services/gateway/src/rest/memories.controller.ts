import { Controller, Delete, Get, Patch, Post, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import {
  clearFlag,
  completeCommitment,
  completeMemory,
  editMemory,
  eraseMemory,
  getHistory,
  getMemory,
  hideMemory,
  listMemories,
  listRecalls,
  Note,
  remember,
  rememberBatch,
  restoreMemory,
} from '#contracts';
import { API_ROOT, Operation } from './operation.js';
import { RestRelay } from './rest-relay.js';
import { withStatus } from './statuses.js';

@Controller(API_ROOT)
export class MemoriesController {
  constructor(private readonly relay: RestRelay) {}

  @Post('memories')
  @Operation(remember, 'Remember a note', {
    answers: [
      [201, 'Stored as a new memory.'],
      [200, 'Merged into a memory, or a repeat.'],
      [202, 'From an ordinary key: proposed for review.'],
    ],
    example: { content: 'The spring campaign budget is 40,000 euros.', scope: 'general', tags: ['budget'] },
  })
  async remember(@Req() request: FastifyRequest, @Res({ passthrough: true }) reply: FastifyReply) {
    return withStatus(reply, await this.relay.ask(remember, request));
  }

  @Post('memories/batch')
  @Operation(rememberBatch, 'Remember up to 100 notes', {
    answers: [[200, 'One answer or problem for each item, in order.']],
    item: Note,
    example: { items: [{ content: 'Invoices go out on the first Monday.', quick: true }] },
  })
  rememberBatch(@Req() request: FastifyRequest) {
    return this.relay.ask(rememberBatch, request);
  }

  @Get('memories')
  @Operation(listMemories, 'List memories')
  listMemories(@Req() request: FastifyRequest) {
    return this.relay.ask(listMemories, request);
  }

  @Get('memories/:id')
  @Operation(getMemory, 'Read a memory')
  getMemory(@Req() request: FastifyRequest) {
    return this.relay.ask(getMemory, request);
  }

  @Patch('memories/:id')
  @Operation(editMemory, 'Edit a memory', {
    description: 'The earlier version stays in its history.',
    example: { tier: 'hot' },
  })
  editMemory(@Req() request: FastifyRequest) {
    return this.relay.ask(editMemory, request);
  }

  @Delete('memories/:id')
  @Operation(eraseMemory, 'Erase a memory', {
    description: 'For the owner. Removes every version and cannot be undone; hide a memory to keep it.',
    answers: [[204, 'Erased.']],
  })
  eraseMemory(@Req() request: FastifyRequest) {
    return this.relay.ask(eraseMemory, request);
  }

  @Post('memories/:id/hide')
  @Operation(hideMemory, 'Hide a memory from recall', {
    answers: [
      [200, 'Hidden.'],
      [202, 'From an ordinary key: proposed for review.'],
    ],
  })
  async hideMemory(@Req() request: FastifyRequest, @Res({ passthrough: true }) reply: FastifyReply) {
    return withStatus(reply, await this.relay.ask(hideMemory, request));
  }

  @Post('memories/:id/restore')
  @Operation(restoreMemory, 'Restore a hidden memory')
  restoreMemory(@Req() request: FastifyRequest) {
    return this.relay.ask(restoreMemory, request);
  }

  @Post('memories/:id/complete')
  @Operation(completeMemory, 'Mark a commitment as done', {
    answers: [
      [200, 'Completed.'],
      [202, 'From an ordinary key: proposed for review.'],
    ],
  })
  async completeMemory(@Req() request: FastifyRequest, @Res({ passthrough: true }) reply: FastifyReply) {
    return withStatus(reply, await this.relay.ask(completeMemory, request));
  }

  @Post('memories/:id/clear-flag')
  @Operation(clearFlag, 'Clear the `injection` flag for this exact text')
  clearFlag(@Req() request: FastifyRequest) {
    return this.relay.ask(clearFlag, request);
  }

  @Get('memories/:id/history')
  @Operation(getHistory, "List a memory's versions")
  getHistory(@Req() request: FastifyRequest) {
    return this.relay.ask(getHistory, request);
  }

  @Get('memories/:id/recalls')
  @Operation(listRecalls, 'List who was told a memory')
  listRecalls(@Req() request: FastifyRequest) {
    return this.relay.ask(listRecalls, request);
  }

  @Post('commitments/complete')
  @Operation(completeCommitment, 'Find an open commitment by meaning and mark it as done', {
    answers: [
      [200, 'Completed; or nothing changed, as there were several matches or none.'],
      [202, 'From an ordinary key: proposed for review.'],
    ],
    example: { query: 'the media plan' },
  })
  async completeCommitment(@Req() request: FastifyRequest, @Res({ passthrough: true }) reply: FastifyReply) {
    return withStatus(reply, await this.relay.ask(completeCommitment, request));
  }
}
