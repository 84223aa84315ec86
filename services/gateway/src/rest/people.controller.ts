import { Controller, Delete, Get, Patch, Post, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import {
  addPerson,
  getMe,
  listPeople,
  removePerson,
  signIn,
  signOut,
  updateMe,
  updatePerson,
} from '#contracts';
import { RateLimits } from '../relay/rate-limits.js';
import { API_ROOT, Operation } from './operation.js';
import { RestRelay } from './rest-relay.js';

@Controller(API_ROOT)
export class PeopleController {
  constructor(
    private readonly relay: RestRelay,
    private readonly limits: RateLimits,
  ) {}

  @Post('auth/sign-in')
  @Operation(signIn, 'Sign in with a password', {
    example: { email: 'sam@example.com', password: 'correct horse battery' },
  })
  signIn(@Req() request: FastifyRequest) {
    return this.limits.signIn(request.ip, () => this.relay.ask(signIn, request));
  }

  @Post('auth/sign-out')
  @Operation(signOut, 'Sign out', { description: 'Ends the sign-in token that is sent.' })
  signOut(@Req() request: FastifyRequest) {
    return this.relay.ask(signOut, request);
  }

  @Get('me')
  @Operation(getMe, 'Describe the caller, its scopes and its access')
  getMe(@Req() request: FastifyRequest) {
    return this.relay.ask(getMe, request);
  }

  @Patch('me')
  @Operation(updateMe, 'Switch the active client', {
    description:
      'Recalls and notes that name no scope use the active client. Each credential has its own; null clears it.',
    example: { active_client: 'northwind' },
  })
  updateMe(@Req() request: FastifyRequest) {
    return this.relay.ask(updateMe, request);
  }

  @Get('people')
  @Operation(listPeople, 'List people')
  listPeople(@Req() request: FastifyRequest) {
    return this.relay.ask(listPeople, request);
  }

  @Post('people')
  @Operation(addPerson, 'Add a person', {
    description: 'For the owner. The person gets a personal scope.',
    answers: [[201, 'The person.']],
    example: { email: 'dana@example.com', name: 'Dana', role: 'editor', password: 'correct horse battery' },
  })
  addPerson(@Req() request: FastifyRequest) {
    return this.relay.ask(addPerson, request);
  }

  @Patch('people/:id')
  @Operation(updatePerson, 'Change a person', { example: { role: 'viewer' } })
  updatePerson(@Req() request: FastifyRequest) {
    return this.relay.ask(updatePerson, request);
  }

  @Delete('people/:id')
  @Operation(removePerson, 'Remove a person', {
    description: 'Their sign-ins and keys are refused from the next request on.',
    answers: [[204, 'Removed.']],
  })
  removePerson(@Req() request: FastifyRequest) {
    return this.relay.ask(removePerson, request);
  }
}
