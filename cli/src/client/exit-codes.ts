import type { VouchErrorCode } from '#client';

export const EXIT = { failed: 1, usage: 2, denied: 3, notFound: 4, tryLater: 5, interrupted: 130 } as const;

export const EXIT_BY_ERROR: Record<VouchErrorCode, number> = {
  internal: EXIT.failed,
  conflict: EXIT.failed,
  invalid_request: EXIT.usage,
  too_large: EXIT.usage,
  garbled: EXIT.usage,
  unauthenticated: EXIT.denied,
  forbidden: EXIT.denied,
  not_found: EXIT.notFound,
  quota_exceeded: EXIT.tryLater,
  rate_limited: EXIT.tryLater,
  unavailable: EXIT.tryLater,
  unreachable: EXIT.tryLater,
  timeout: EXIT.tryLater,
};
