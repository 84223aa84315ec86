import { once } from 'node:events';
import { setTimeout as pause } from 'node:timers/promises';
import { status, type Metadata, type ServerUnaryCall, type ServerWritableStream } from '@grpc/grpc-js';
import { catchError, from, throwError, type Observable } from 'rxjs';
import { VouchError, watchEvents } from '#contracts';
import type { Log } from '#platform';
import { bearerToken, idempotencyKey } from '../relay/credential.js';
import { toVouchError } from '../relay/failures.js';
import type { RateLimits } from '../relay/rate-limits.js';
import { overloaded, type Relay } from '../relay/relay.js';
import type { WatchEventsResponse } from './generated/vouch/v1/events.js';
import { decodeRequest } from './requests.js';
import type { Rpc } from './rpcs.js';
import type { Codec } from './services.js';
import { toStatus } from './statuses.js';

const POLL_MS = 500;
const MOST_STREAMS = 200;

export type UnaryCall = ServerUnaryCall<Buffer, object>;
export type StreamCall = ServerWritableStream<Buffer, object>;

const credentialIn = (metadata: Metadata) => bearerToken(metadata.get('authorization')[0]);

export class GrpcHandlers {
  private streams = 0;

  constructor(
    private readonly relay: Relay,
    private readonly limits: RateLimits,
    private readonly log: Log,
  ) {}

  unary(rpc: Rpc, codec: Codec, call: UnaryCall): Observable<object> {
    const deadline = Number(call.getDeadline());
    const failure = (error: unknown) =>
      error instanceof VouchError && error.code === 'unavailable' && Date.now() >= deadline
        ? { ...toStatus(error), code: status.DEADLINE_EXCEEDED }
        : toStatus(toVouchError(error, this.log));
    return from(this.answer(rpc, codec, call)).pipe(catchError((error) => throwError(() => failure(error))));
  }

  watchEvents(codec: Codec, call: StreamCall): Observable<object> {
    return from(this.events(codec, call)).pipe(
      catchError((error) => throwError(() => toStatus(toVouchError(error, this.log)))),
    );
  }

  private async answer(
    { call, field, toInput, toResponse }: Rpc,
    codec: Codec,
    grpc: UnaryCall,
  ): Promise<object> {
    const credential = call.auth === 'none' ? undefined : credentialIn(grpc.metadata);
    if (credential) await this.limits.admit(credential);
    const request = decodeRequest(codec, grpc.request);
    const timeLeft = Number(grpc.getDeadline()) - Date.now();
    if (timeLeft <= 0) throw new VouchError('unavailable', 'The deadline passed before the call began.');
    const ask = () =>
      this.relay.ask(call, toInput?.(request) ?? request, {
        credential,
        idempotencyKey: idempotencyKey(grpc.metadata.get('idempotency-key')[0]),
        // A timer may fire a moment early, and the failure would then not read as the caller's deadline.
        deadlineMs: Math.min(call.deadlineMs, timeLeft + 10),
      });
    const answer = await (credential ? ask() : this.limits.signIn(grpc.getPeer().replace(/:\d+$/, ''), ask));
    return field ? { [field]: answer } : (toResponse?.(answer) ?? (answer as object));
  }

  /** Each page is asked for afresh, so a revoked key or grant stops the events at once. */
  private async *events(codec: Codec, call: StreamCall): AsyncGenerator<WatchEventsResponse> {
    const credential = credentialIn(call.metadata);
    await this.limits.admit(credential);
    const request = decodeRequest(codec, call.request);
    if (this.streams >= MOST_STREAMS) throw overloaded();
    const cancelled = new AbortController();
    call.once('cancelled', () => cancelled.abort());

    this.streams++;
    try {
      let page = await this.relay.ask(watchEvents, request, { credential });
      // So that a client has somewhere to resume from before anything has happened.
      if (page.items.length === 0) yield { cursor: page.cursor };
      while (!call.cancelled) {
        yield* page.items;
        if (call.writableNeedDrain) await once(call, 'drain', cancelled);
        if (!page.more) await pause(POLL_MS, undefined, { signal: cancelled.signal, ref: false });
        page = await this.relay.ask(watchEvents, { ...request, cursor: page.cursor }, { credential });
      }
    } catch (error) {
      if (!call.cancelled) throw error;
    } finally {
      this.streams--;
    }
  }
}
