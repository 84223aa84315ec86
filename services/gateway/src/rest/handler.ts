import { Injectable } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { exportPage, importLines, signIn, type Operation } from '#contracts';
import { credentialOf, idempotencyKey } from '../relay/credential.js';
import { RateLimits } from '../relay/rate-limits.js';
import { Relay } from '../relay/relay.js';
import { exportMemories, importMemories } from '../transfer/transfer.js';
import { inputOf, isRead, refuseQuery } from './input.js';

/** Answers every REST route, by asking the service that its operation names. */
@Injectable()
export class RestHandler {
  constructor(
    private readonly relay: Relay,
    private readonly limits: RateLimits,
  ) {}

  async answer(call: Operation, request: FastifyRequest, reply: FastifyReply): Promise<unknown> {
    switch (call) {
      case signIn:
        return this.limits.signIn(request.ip, () => this.ask(call, request, reply));
      case exportPage:
        return exportMemories(this.relay, credentialOf(request), inputOf(call, request), reply);
      case importLines:
        refuseQuery(request);
        return importMemories(this.relay, credentialOf(request), request.raw);
      default:
        return this.ask(call, request, reply);
    }
  }

  private async ask(call: Operation, request: FastifyRequest, reply: FastifyReply): Promise<unknown> {
    const answer = await this.relay.ask(call, inputOf(call, request), {
      credential: call.auth === 'none' ? undefined : credentialOf(request),
      idempotencyKey: isRead(request) ? undefined : idempotencyKey(request.headers['idempotency-key']),
    });
    const [onlyStatus = 200] = Object.keys(call.statuses ?? {}).map(Number);
    reply.status(call.statusOf?.(answer) ?? onlyStatus);
    return answer;
  }
}
