import type { Call, Problem } from '#contracts';

export interface Question {
  traceparent?: string;
  input: unknown;
  credentialHash?: string;
  idempotencyKey?: string;
}

export type Answer = { output: unknown } | { problem: Problem };

export const callSubject = ({ service, name }: Call): string => `vouch.call.${service}.${name}`;
