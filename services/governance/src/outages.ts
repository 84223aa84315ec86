import { VouchError } from '#contracts';

/** Only Postgres and guardrails can fail a write. Any other service's advice has a fallback. */
export const orElse = <Result>(asking: Promise<Result>, fallback: Result): Promise<Result> =>
  asking.catch((error: unknown) => {
    if (error instanceof VouchError) return fallback;
    throw error;
  });
