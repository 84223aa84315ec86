import type { ErrorCode } from '#contracts';
import type { Conversation, Hints } from '../conversation.js';
import type { Container } from '../signatures.js';

export type Job = (
  { format: Container; bytes: Buffer } | { format: 'text'; text: string; legacyBytes?: Buffer }
) & {
  hints: Hints;
};

export type Outcome = { conversations: Conversation[] } | { code: ErrorCode; detail: string };

export const BUDGET = { seconds: 30, megabytes: 512 };
