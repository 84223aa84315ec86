import type { ErrorCode } from '#contracts';

/** The API's own codes, and two for a request that got no answer. */
export type VouchErrorCode = ErrorCode | 'unreachable' | 'timeout';

interface Details extends ErrorOptions {
  status?: number;
  retryAfterMs?: number;
}

/** A request that failed. `message` says what to do. */
export class VouchError extends Error {
  override readonly name = 'VouchError';
  /** The HTTP status, if there was an answer. */
  readonly status: number | undefined;
  /** How long the server asked the client to wait. */
  readonly retryAfterMs: number | undefined;

  constructor(
    readonly code: VouchErrorCode,
    message: string,
    details: Details = {},
  ) {
    super(message, details);
    this.status = details.status;
    this.retryAfterMs = details.retryAfterMs;
  }

  /** Whether the same request may succeed later with nothing changed. */
  get retryable(): boolean {
    return ['unreachable', 'timeout', 'unavailable', 'rate_limited'].includes(this.code);
  }
}

/** `Retry-After` holds seconds or a date. */
function retryAfterMs(header: string | null): number | undefined {
  if (!header) return undefined;
  const wait = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

const PROXY_CODES: Record<number, ErrorCode> = {
  401: 'unauthenticated',
  403: 'forbidden',
  404: 'not_found',
  413: 'too_large',
  429: 'rate_limited',
  502: 'unavailable',
  503: 'unavailable',
  504: 'unavailable',
};

/** The error in an answer, which is a problem document unless a proxy or another server gave it. */
export function errorIn({ status, headers, url }: Response, body: unknown): VouchError {
  const details = { status, retryAfterMs: retryAfterMs(headers.get('retry-after')) };
  const { code, detail } = Object(body) as Record<string, unknown>;
  if (typeof code === 'string' && typeof detail === 'string')
    return new VouchError(code as ErrorCode, detail, details);
  const message = `${new URL(url).origin} answered ${status}, and not as Vouch does. Check the address and any proxy.`;
  return new VouchError(PROXY_CODES[status] ?? 'internal', message, details);
}

export function unreachable(url: string, error: unknown): VouchError {
  const { code, message } = Object(Object(error).cause ?? error) as { code?: string; message?: string };
  return new VouchError('unreachable', `Cannot reach Vouch at ${url} (${code ?? message}).`, {
    cause: error,
  });
}
