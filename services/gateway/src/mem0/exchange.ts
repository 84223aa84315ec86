import { z } from 'zod';
import { label, TimeInput, VouchError, type Call, type CallInput, type CallOutput } from '#contracts';
import type { Fields } from '../relay/json.js';

/** Asks a service in the name of the request's key. */
export type Ask = <C extends Call>(call: C, input: CallInput<C>) => Promise<CallOutput<C>>;

/** Answers one of mem0's routes. `fields` holds the path's parameters, the query and the body. */
export type Handler = (ask: Ask, fields: Fields) => Promise<object>;

/** An option of mem0's that Vouch cannot honour. `instead` completes "is not supported; ...". */
export const unsupported = (instead: string) => z.null(`is not supported; ${instead}`).optional();

/** A switch that Vouch honours in one position. */
export const always = (value: boolean, reason: string) =>
  z.literal(value, `can only be ${value}; ${reason}`).nullish();

export const EntityId = label(200).refine((id) => id !== '*', 'must name one id; "*" is not supported here');

export const ENTITY_IDS = {
  user_id: EntityId.nullish(),
  agent_id: EntityId.nullish(),
  app_id: EntityId.nullish(),
  run_id: EntityId.nullish(),
};

export const noEntity = (field: string) =>
  new VouchError(
    'invalid_request',
    `${field}: must name at least one of user_id, agent_id, app_id and run_id.`,
  );

export const isDay = (time: unknown): time is string => z.iso.date().safeParse(time).success;

/** The last day on which a memory is recalled, or a time. */
export const ExpirationDate = z.preprocess((day) => (isDay(day) ? `${day}T23:59:59.999Z` : day), TimeInput);

/** Seconds since 1970, or an ISO 8601 time. */
export const Timestamp = z.preprocess(
  (time) => (typeof time === 'number' ? (new Date(time * 1000).toJSON() ?? '') : time),
  TimeInput,
);

/** Nothing in place of `not_found`. */
export function unlessMissing(error: unknown): undefined {
  if (!(error instanceof VouchError && error.code === 'not_found')) throw error;
}
