import type { Asked } from '#bus';
import { VouchError } from '#contracts';
import type * as contracts from '#contracts';

type CallNamed<Name extends keyof typeof contracts> = Extract<(typeof contracts)[Name], contracts.Call>;

/** By the name of a call's contract, which its use case shares. */
export type RequestTo<Name extends keyof typeof contracts> = Asked<CallNamed<Name>>;
export type AnswerTo<Name extends keyof typeof contracts> = Promise<contracts.CallOutput<CallNamed<Name>>>;

/** Only Postgres and guardrails can fail a write. Any other service's advice has a fallback. */
export const orElse = <Result>(asking: Promise<Result>, fallback: Result): Promise<Result> =>
  asking.catch((error: unknown) => {
    if (error instanceof VouchError) return fallback;
    throw error;
  });
