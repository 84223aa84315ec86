import { applyDecorators, Catch, UseFilters, type RpcExceptionFilter } from '@nestjs/common';
import { EventPattern } from '@nestjs/microservices';
import { throwError } from 'rxjs';
import type { EventName } from '#contracts';
import { ANY_EVENT } from './routing.js';

export const JETSTREAM = Symbol('JetStream');
export const INTAKE_PATTERN = 'intake';

export interface HandlerOptions {
  /** The most events in one call. Default 100. */
  batchSize?: number;
  /** How many calls run at once in a replica, for each event name. Default 1. */
  concurrency?: number;
}

/** The `@Ctx()` of an event handler. */
export interface Delivery {
  /** If this call throws anything but an outage, its one event becomes a dead letter. */
  isLastAttempt: boolean;
}

export interface IntakeMessage {
  /** The same on a redelivery. */
  id: string;
  /** When NATS took it. */
  publishedAt: Date;
  authorization: string | undefined;
  body: Uint8Array;
}

/** Nest's own filter would log the error's message and hide from the transport what kind of failure it was. */
@Catch()
class Rethrow implements RpcExceptionFilter {
  catch(error: unknown) {
    return throwError(() => error);
  }
}

const handles = (patterns: string[], options: HandlerOptions): MethodDecorator =>
  applyDecorators(EventPattern<string[]>(patterns, JETSTREAM, options), UseFilters(new Rethrow()));

/**
 * The method gets `DomainEvent<Name>[]`, at least once and in any order, from any workspaces. Returning finishes them.
 * An outage is waited out; any other error is retried a few times, event by event, and then is a dead letter.
 */
export const OnEvents = (names: EventName[], options: HandlerOptions = {}) => handles(names, options);

export const OnEveryEvent = (options: HandlerOptions = {}) => handles([ANY_EVENT], options);

/** The method gets one `IntakeMessage`, which is erased when it returns and delivered again when it throws. */
export const OnIntake = (options: Pick<HandlerOptions, 'concurrency'> = {}) =>
  handles([INTAKE_PATTERN], options);
