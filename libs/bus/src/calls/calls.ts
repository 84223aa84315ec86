import type { NatsConnection } from '@nats-io/transport-node';
import type { ClientNats } from '@nestjs/microservices';
import { firstValueFrom, timeout } from 'rxjs';
import { VouchError, type Call, type CallInput, type CallOutput } from '#contracts';
import {
  currentErrand,
  giveWay,
  hashCredential,
  inSpan,
  SpanKind,
  traceparentOf,
  type Metrics,
} from '#platform';
import { callSubject, type Answer, type Question } from './envelope.js';
import { pack, unpack, type Packed } from './parcels.js';
import type { Shortcuts } from './shortcuts.js';

export interface AskOptions {
  /** The bearer token. Only its hash travels. */
  credential?: string;
  idempotencyKey?: string;
  /** In place of the call's own deadline. */
  deadlineMs?: number;
  /** Hears whose the credential is, also when the answer is a refusal. */
  onWorkspace?: (workspaceId: string) => void;
}

/** Asks another service. It throws that service's `VouchError`, or `unavailable` when no answer comes. */
export class Calls {
  readonly nats: NatsConnection;
  private readonly latency;

  constructor(
    private readonly client: ClientNats,
    metrics: Metrics,
    private readonly shortcuts?: Shortcuts,
  ) {
    this.latency = metrics.latency(
      'vouch.call.duration',
      'How long a service took to answer, as its asker saw it.',
    );
    this.nats = client.unwrap<NatsConnection>();
  }

  ask<C extends Call>(call: C, input: CallInput<C>, options?: AskOptions): Promise<CallOutput<C>> {
    return this.forward(call, input, options);
  }

  /** `ask` with input from outside, which the answering service has yet to parse. */
  async forward<C extends Call>(call: C, input: unknown, options: AskOptions = {}): Promise<CallOutput<C>> {
    const began = performance.now();
    let outcome = 'ok';
    try {
      return await inSpan(`ask ${call.service} ${call.name}`, { kind: SpanKind.CLIENT }, async () => {
        const deadlineMs = options.deadlineMs ?? call.deadlineMs;
        const question: Question = {
          traceparent: traceparentOf(),
          input,
          credentialHash: options.credential ? hashCredential(options.credential) : undefined,
          idempotencyKey: options.idempotencyKey,
          workspaceId: currentErrand().workspaceId,
          deadlineMs,
        };
        const answer = await this.send(call, question, deadlineMs);
        await giveWay();
        if (answer.workspaceId) options.onWorkspace?.(answer.workspaceId);
        if ('problem' in answer) throw new VouchError(answer.problem.code, answer.problem.detail);
        return answer.output as CallOutput<C>;
      });
    } catch (error) {
      outcome = error instanceof VouchError ? error.code : 'internal';
      throw error;
    } finally {
      this.latency.record((performance.now() - began) / 1000, {
        service: call.service,
        call: call.name,
        outcome,
      });
    }
  }

  private async send(call: Call, question: Question, deadlineMs: number): Promise<Answer> {
    try {
      const [subject, packed] = [callSubject(call), pack(this.nats, question)];
      const reply =
        this.shortcuts?.send(subject, packed) ?? this.client.send<Packed<Answer>>(subject, packed);
      return await unpack(this.nats, await firstValueFrom(reply.pipe(timeout(deadlineMs))));
    } catch (cause) {
      if (cause instanceof RangeError)
        throw new VouchError('invalid_request', 'request: is nested too deeply.');
      throw new VouchError('unavailable', `The ${call.service} service did not answer. Try again shortly.`, {
        cause,
      });
    }
  }
}
