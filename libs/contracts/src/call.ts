import type { z } from 'zod';

export const SERVICE_NAMES = [
  'governance',
  'audit',
  'guardrails',
  'embedding',
  'extraction',
  'ingest',
  'search',
  'gateway',
] as const;
export type ServiceName = (typeof SERVICE_NAMES)[number];

/** Who must be behind a call: a person or key, the operator, or nobody (sign-in, and calls between services). */
export type CallAuth = 'caller' | 'operator' | 'none';

/** A question that one service answers over NATS. */
export interface Call<
  Input extends z.ZodType = z.ZodType,
  Output extends z.ZodType = z.ZodType,
  Auth extends CallAuth = CallAuth,
> {
  service: ServiceName;
  name: string;
  auth: Auth;
  input: Input;
  output: Output;
  deadlineMs: number;
}

export type CallInput<C extends Call> = z.input<C['input']>;
export type ParsedInput<C extends Call> = z.output<C['input']>;
export type CallOutput<C extends Call> = z.output<C['output']>;

export const USUAL_DEADLINE_MS = 30_000;
export const LONG_DEADLINE_MS = 120_000;

/** A call with no route of its own, which needs no credential. Those that users make are operations. */
export function openCall<Input extends z.ZodType, Output extends z.ZodType>(
  service: ServiceName,
  name: string,
  input: Input,
  output: Output,
  deadlineMs = USUAL_DEADLINE_MS,
): Call<Input, Output, 'none'> {
  return { service, name, auth: 'none', input, output, deadlineMs };
}

/** A call with no route of its own, made for a person or a key. */
export function callerCall<Input extends z.ZodType, Output extends z.ZodType>(
  service: ServiceName,
  name: string,
  input: Input,
  output: Output,
): Call<Input, Output, 'caller'> {
  return { ...openCall(service, name, input, output), auth: 'caller' };
}
