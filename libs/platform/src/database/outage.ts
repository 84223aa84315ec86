import { VouchError } from '#contracts';

const NETWORK_CODES =
  /^(ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH)$/;
// Lost connections, exhausted resources, shutdowns and timeouts, lost races, a replica that is not yet the
// primary, and a view whose service has not migrated yet.
const POSTGRES_CODES = /^(08...|53...|57...|40001|40P01|55P03|25P03|25006|42P01|3F000)$/;
const DRIVER_MESSAGES =
  /^(Connection terminated|timeout exceeded when trying to connect|Query read timeout|Client has encountered a connection error|Client was closed|Cannot use a pool after calling end|Driver not Connected|Query runner already released)/;

/** A dependency works, but not for this request, so waiting cannot help. The message is fixed words, fit for a log. */
export class PermanentFailure extends Error {}

/** Whether the failure lies with a dependency and will pass, so that the work should wait rather than fail. */
export function isOutage(error: unknown): boolean {
  if (error instanceof VouchError) return error.code === 'unavailable';
  if (!(error instanceof Error)) return false;
  const code = 'code' in error ? String(error.code) : '';
  return NETWORK_CODES.test(code) || POSTGRES_CODES.test(code) || DRIVER_MESSAGES.test(error.message);
}
