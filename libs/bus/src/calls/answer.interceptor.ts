import { Injectable, type CallHandler, type ExecutionContext, type NestInterceptor } from '@nestjs/common';
import { defer, lastValueFrom, type Observable } from 'rxjs';
import { USUAL_DEADLINE_MS, VouchError, type Call } from '#contracts';
import { contextFrom, DiskWatch, inSpan, isOutage, Log, onErrand, SpanKind, withRightOfWay } from '#platform';
import { Admission } from './admission.js';
import { Calls } from './calls.js';
import type { Answer, Question } from './envelope.js';
import { pack, unpack, type Packed } from './parcels.js';

export const CALL = Symbol('call');

/** Turns a message into the handler's argument, and the handler's result or error into an answer. */
@Injectable()
export class AnswerInterceptor implements NestInterceptor {
  constructor(
    private readonly admission: Admission,
    private readonly calls: Calls,
    private readonly disk: DiskWatch,
    private readonly log: Log,
  ) {}

  intercept(context: ExecutionContext, handler: CallHandler): Observable<Packed<Answer>> {
    const call = Reflect.getMetadata(CALL, context.getHandler()) as Call;
    const message = context.switchToRpc().getData<Packed<Question>>();
    return defer(async () => pack(this.calls.nats, await this.answer(call, message, handler)));
  }

  private async answer(call: Call, message: Packed<Question>, handler: CallHandler): Promise<Answer> {
    const arrived = performance.now();
    let callersWorkspace: string | undefined;
    try {
      return await this.admission.withinLimit(call, async () => {
        const question = await unpack(this.calls.nats, message);
        const span = { kind: SpanKind.SERVER, parent: contextFrom(question.traceparent) };
        return inSpan(`${call.service} answers ${call.name}`, span, async () => {
          try {
            const admitted = await this.admission.admit(call, question);
            // Nest hands the handler this very object, so the admitted request is written onto it.
            Object.assign(message, admitted);
            callersWorkspace = admitted.caller?.workspace.id;
            const errand = {
              workspaceId: callersWorkspace ?? question.workspaceId,
              arrived,
              deadline: arrived + (question.deadlineMs ?? call.deadlineMs),
              isBulk: (question.deadlineMs ?? call.deadlineMs) > USUAL_DEADLINE_MS,
            };
            const output = await this.admission.withinShare(call, errand.workspaceId, () =>
              onErrand(errand, () => withRightOfWay(() => lastValueFrom<unknown>(handler.handle()))),
            );
            return { output: output ?? {}, workspaceId: callersWorkspace };
          } catch (error) {
            // Explained within the span, so that its log line has the trace's id.
            throw this.explain(call, error);
          }
        });
      });
    } catch (error) {
      return { problem: this.explain(call, error).toProblem(), workspaceId: callersWorkspace };
    }
  }

  private explain(call: Call, error: unknown): VouchError {
    if (error instanceof VouchError) return error;
    if (this.disk.notice(error))
      return new VouchError(
        'unavailable',
        `The disk of the ${call.service} service's storage is full. Ask the operator to free space.`,
      );
    if (isOutage(error)) {
      return new VouchError(
        'unavailable',
        `The ${call.service} service cannot reach its storage. Try again shortly.`,
      );
    }
    this.log.error('A call failed', error, { call: call.name });
    return new VouchError('internal', `The ${call.service} service failed. Its log has the cause.`);
  }
}
