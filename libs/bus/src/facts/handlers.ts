import { applyDecorators, Catch, UseFilters, type RpcExceptionFilter } from '@nestjs/common';
import { EventPattern } from '@nestjs/microservices';
import { throwError } from 'rxjs';
import type { FactName } from '#contracts';
import { EVERY_FACT } from './routing.js';

export const JETSTREAM = Symbol('JetStream');
export const INTAKE_PATTERN = 'intake';

export interface HandlerOptions {
  /** The most facts in one call. Default 100. */
  batchSize?: number;
  /** How many calls run at once in a replica, for each fact name. Default 1. */
  concurrency?: number;
}

/** The `@Ctx()` of a fact handler. */
export interface Delivery {
  /** If this call throws anything but an outage, its one fact becomes a dead letter. */
  isLastAttempt: boolean;
}

export interface IntakeMessage {
  /** The same on a redelivery. */
  id: string;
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
 * The method gets `Fact<Name>[]`, at least once and in any order, from any workspaces. Returning finishes them.
 * An outage is waited out; any other error is retried a few times, fact by fact, and then is a dead letter.
 */
export const OnFacts = (names: FactName[], options: HandlerOptions = {}) => handles(names, options);

export const OnEveryFact = (options: HandlerOptions = {}) => handles([EVERY_FACT], options);

/** The method gets one `IntakeMessage`, which is erased when it returns and delivered again when it throws. */
export const OnIntake = (options: Pick<HandlerOptions, 'concurrency'> = {}) =>
  handles([INTAKE_PATTERN], options);
