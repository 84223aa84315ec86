import { VouchError } from '#contracts';
import type { Log } from '#platform';

/** What a caller is told of a failure. The cause of an unexpected one goes to the log only. */
export function toVouchError(error: unknown, log: Log): VouchError {
  if (error instanceof VouchError) return error;
  log.error('A request failed', error);
  return new VouchError('internal', 'The gateway failed. Its log has the cause.');
}

export function refuseField(name: string, reason: string): VouchError {
  const shown = name
    .slice(0, 100)
    .toWellFormed()
    .replace(/\p{Cc}/gu, ' ');
  return new VouchError('invalid_request', `${shown}: ${reason}.`);
}
