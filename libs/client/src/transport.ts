import { errorIn, unreachable, VouchError } from './error.js';
import { withRetries } from './retry.js';

export interface VouchOptions {
  /** Default: `VOUCH_URL`, else `http://127.0.0.1:7700`. */
  url?: string;
  /** A key or a sign-in token. Default: `VOUCH_TOKEN`. */
  token?: string;
  /** For each attempt; 0 for none. Default: a little over the server's own deadline for the call. */
  timeoutMs?: number;
  /** Further attempts after a failure that may pass. Default: 3. */
  retries?: number;
  /** In place of the global `fetch`, such as to add a header. */
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
}

export interface RequestOptions extends Pick<VouchOptions, 'timeoutMs' | 'retries'> {
  signal?: AbortSignal;
  /** Default: a random one for each write, kept across its retries. */
  idempotencyKey?: string;
  /** In a browser, lets the request outlive the page. */
  keepalive?: boolean;
}

export interface Outgoing {
  method: string;
  /** Under `/api/v1`, with its query. */
  path: string;
  body?: string | Blob | FormData | AsyncIterable<Uint8Array>;
  contentType?: string;
  writes: boolean;
  timeoutMs: number;
}

const DEFAULT_URL = 'http://127.0.0.1:7700';

function baseUrl(given: string): string {
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password)
    return url.origin + url.pathname.replace(/(\/api\/v1|\/mcp)?\/?$/, '');
  throw new VouchError('invalid_request', `Vouch's address must be like ${DEFAULT_URL}, with no user in it.`);
}

/** Not `crypto.randomUUID`, which a page that is served over plain HTTP lacks. */
const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

const parsed = (text: string): unknown => {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
};

export async function readJson<Answer>(response: Response): Promise<Answer> {
  const text = await response.text();
  if (response.status === 204) return {} as Answer;
  const body = parsed(text);
  if (body === undefined) throw errorIn(response, body);
  return body as Answer;
}

/** One server and one credential: headers, timeouts and retries. */
export class Transport {
  readonly url: string;
  // Truly private, so that logging a client does not print it.
  readonly #token: string | undefined;
  private readonly defaults: Omit<VouchOptions, 'url' | 'token'>;

  constructor({ url, token, ...defaults }: VouchOptions) {
    const env = typeof process === 'undefined' ? {} : process.env;
    this.url = baseUrl(url ?? (env.VOUCH_URL || DEFAULT_URL));
    this.#token = (token ?? env.VOUCH_TOKEN)?.trim();
    this.defaults = defaults;
    if (this.#token && !/^[\x21-\x7e]+$/.test(this.#token))
      throw new VouchError('unauthenticated', 'The token holds a space or a stray character. Copy it again.');
  }

  /** `read` is given a successful answer, within the attempt's time. */
  async send<Result>(
    request: Outgoing,
    options: RequestOptions,
    read: (response: Response) => Promise<Result>,
  ): Promise<Result> {
    const { method, path, body, contentType } = request;
    const { signal, keepalive, retries = this.defaults.retries ?? 3 } = options;
    const timeoutMs = options.timeoutMs ?? this.defaults.timeoutMs ?? request.timeoutMs;
    const { fetch = globalThis.fetch } = this.defaults;
    const headers = new Headers();
    if (this.#token) headers.set('authorization', `Bearer ${this.#token}`);
    if (contentType) headers.set('content-type', contentType);
    if (request.writes) headers.set('idempotency-key', options.idempotencyKey ?? randomKey());

    const attempt = async () => {
      const clock = new AbortController();
      const late = () => new VouchError('timeout', `${this.url} did not answer within ${timeoutMs} ms.`);
      const timer = timeoutMs > 0 ? setTimeout(() => clock.abort(late()), timeoutMs) : undefined;
      const stop = signal ? AbortSignal.any([signal, clock.signal]) : clock.signal;
      try {
        // A redirect would turn a write into a GET.
        const init = { method, headers, body, keepalive, signal: stop, duplex: 'half', redirect: 'error' };
        const response = await fetch(`${this.url}/api/v1${path}`, init as RequestInit);
        if (!response.ok) throw errorIn(response, parsed(await response.text()));
        return await read(response);
      } catch (error) {
        stop.throwIfAborted();
        throw error instanceof VouchError ? error : unreachable(this.url, error);
      } finally {
        clearTimeout(timer);
      }
    };
    const canBeSentOnlyOnce = typeof body === 'object' && Symbol.asyncIterator in body;
    return withRetries(attempt, canBeSentOnlyOnce ? 0 : retries, signal);
  }
}
