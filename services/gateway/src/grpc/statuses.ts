import { Metadata, status, type StatusObject } from '@grpc/grpc-js';
import type { ErrorCode, VouchError } from '#contracts';
import { retryAfterSeconds } from '../relay/rate-limits.js';

const STATUSES: Record<ErrorCode, status> = {
  invalid_request: status.INVALID_ARGUMENT,
  too_large: status.INVALID_ARGUMENT,
  garbled: status.INVALID_ARGUMENT,
  unauthenticated: status.UNAUTHENTICATED,
  forbidden: status.PERMISSION_DENIED,
  not_found: status.NOT_FOUND,
  conflict: status.ABORTED,
  quota_exceeded: status.RESOURCE_EXHAUSTED,
  rate_limited: status.RESOURCE_EXHAUSTED,
  internal: status.INTERNAL,
  unavailable: status.UNAVAILABLE,
};

export function toStatus(error: VouchError): StatusObject {
  const metadata = new Metadata();
  metadata.set('vouch-error-code', error.code);
  const wait = retryAfterSeconds(error);
  if (wait) metadata.set('retry-after', String(wait));
  return { code: STATUSES[error.code], details: `${error.code}: ${error.message}`, metadata };
}
