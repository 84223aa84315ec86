import type { FailureCode } from './failure.js';

/** `cap_name` and `format` blame a parameter, and `outage` will pass. */
export type Cause = FailureCode | 'cap_name' | 'format' | 'outage';

// Gemini words a passing rate limit as "exceeded your current quota", so that phrase decides nothing.
const NO_CREDIT = /insufficient_quota|credit balance/i;
const BAD_KEY = /api key not valid|(?:invalid|incorrect)[ _]api[ _]key/i;
const CAP_NAME = /max_(?:completion_)?tokens/;
const UNSUPPORTED = /unsupported|not supported|not permitted|extra_forbidden|unknown|unrecogni[sz]ed/i;
const TOO_MUCH = /context|too long|too large|maximum allowed/i;
const FORMAT = /response_format|json_schema|json_object|structured output/i;

/** Servers agree on neither the status nor the shape of an error, so its whole body is searched. */
export function causeOf(status: number, body: string): Cause {
  if (status === 402 || NO_CREDIT.test(body)) return 'quota_exhausted';
  if (status === 401 || status === 403) return 'bad_key';
  if (status === 404) return 'unknown_model';
  if (status === 413 || (status === 429 && /request too large/i.test(body))) return 'too_long';
  if ([408, 409, 429].includes(status)) return 'outage';
  if (status >= 500) return FORMAT.test(body) ? 'format' : 'outage';
  if (BAD_KEY.test(body)) return 'bad_key';
  if (CAP_NAME.test(body) && UNSUPPORTED.test(body)) return 'cap_name';
  if (TOO_MUCH.test(body)) return 'too_long';
  return FORMAT.test(body) ? 'format' : 'rejected';
}
