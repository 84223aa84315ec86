import { Controller, Get, Post, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { getSource, listSources, submitSession, submitSource } from '#contracts';
import { API_ROOT, Operation } from './operation.js';
import { RestRelay } from './rest-relay.js';
import { sourceFields } from './upload.js';

@Controller(API_ROOT)
export class SourcesController {
  constructor(private readonly relay: RestRelay) {}

  @Post('sessions')
  @Operation(submitSession, 'Hand in a finished conversation', {
    description:
      'It is read in the background and what is worth keeping becomes proposals. Sending it again adds only the new turns.',
    answers: [[202, 'Accepted and saved.']],
    example: {
      session_id: 'chat-4711',
      messages: [
        { role: 'user', content: 'We decided to move the launch to 12 May.' },
        { role: 'assistant', content: 'Noted.' },
      ],
    },
  })
  submitSession(@Req() request: FastifyRequest) {
    return this.relay.ask(submitSession, request);
  }

  @Post('sources')
  @Operation(submitSource, 'Hand in a transcript or a document', {
    description:
      'Send the text as JSON, or upload the file as the multipart field `file` with the other fields beside it.',
    answers: [[202, 'Accepted: one source for each conversation in the file.']],
    body: 'multipart',
    example: { kind: 'transcript', content: 'Dana: I will send the media plan by Friday.', scope: 'general' },
  })
  submitSource(@Req() request: FastifyRequest) {
    return this.relay.ask(submitSource, request, sourceFields(request.body));
  }

  @Get('sources')
  @Operation(listSources, 'List sources')
  listSources(@Req() request: FastifyRequest) {
    return this.relay.ask(listSources, request);
  }

  @Get('sources/:id')
  @Operation(getSource, 'Read how far a source has come')
  getSource(@Req() request: FastifyRequest) {
    return this.relay.ask(getSource, request);
  }
}
