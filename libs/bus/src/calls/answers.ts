import { applyDecorators, SetMetadata, UseInterceptors } from '@nestjs/common';
import { MessagePattern, Transport } from '@nestjs/microservices';
import type { Call, ParsedInput } from '#contracts';
import type { Idempotency } from '#platform';
import type { Caller } from '#policy';
import { AnswerInterceptor, CALL } from './answer.interceptor.js';
import { callSubject } from './envelope.js';

/** What a handler gets: the input parsed and, for a caller's call, the caller as they stand now. */
export interface Asked<C extends Call> {
  input: ParsedInput<C>;
  caller: C['auth'] extends 'caller' ? Caller : undefined;
  idempotency: Idempotency | undefined;
}

/** Makes a controller method the answer to a call. The method takes one `Asked<typeof call>`. */
export const Answers = (call: Call): MethodDecorator =>
  applyDecorators(
    MessagePattern(callSubject(call), Transport.NATS),
    SetMetadata(CALL, call),
    UseInterceptors(AnswerInterceptor),
  );
