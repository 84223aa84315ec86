import type { Call, Problem } from '#contracts';

export interface Question {
  traceparent?: string;
  input: unknown;
  credentialHash?: string;
  idempotencyKey?: string;
  /** Whose work this is part of, where no credential tells. It decides the place in queues, and never access. */
  workspaceId?: string;
  /** How long the asker waits. */
  deadlineMs?: number;
}

export type Answer = ({ output: unknown } | { problem: Problem }) & {
  /** Of the credential, if that was accepted. */
  workspaceId?: string;
};

export const callSubject = ({ service, name }: Call): string => `vouch.call.${service}.${name}`;
