import type { Dispatcher } from 'undici';
import { type Env, proxiesFor } from '#platform';
import type { ExtractionSettings } from '../settings.js';

const OPENAI = 'https://api.openai.com/v1';

export interface Address {
  baseUrl: string;
  apiKey: string | undefined;
}

/** `OPENAI_API_KEY` goes only to the server that it was given for. */
export function addressOf(settings: ExtractionSettings): Address {
  const shared = settings.OPENAI_BASE_URL ?? OPENAI;
  const baseUrl = settings.VOUCH_LLM_BASE_URL ?? shared;
  const sharedKey = new URL(baseUrl).origin === new URL(shared).origin ? settings.OPENAI_API_KEY : undefined;
  return { baseUrl, apiKey: settings.VOUCH_LLM_API_KEY ?? sharedKey };
}

/** Posts to `/chat/completions`. OpenAI's client is not used, because it drops other servers' error bodies. */
export class Connection {
  private readonly url: URL;
  private dispatcher: Dispatcher | undefined;

  constructor(
    readonly address: Address,
    private readonly env: Env,
  ) {
    this.url = new URL(address.baseUrl);
    this.url.pathname = this.url.pathname.replace(/\/*$/, '/chat/completions');
  }

  async post(request: object, signal: AbortSignal) {
    const { EnvHttpProxyAgent, fetch } = await import('undici');
    const { baseUrl, apiKey = 'none' } = this.address;
    // The signal sets the deadline. By default, fetch would give up on a slow model after five minutes.
    this.dispatcher ??= new EnvHttpProxyAgent({
      ...proxiesFor(baseUrl, this.env),
      headersTimeout: 0,
      bodyTimeout: 0,
    });
    const response = await fetch(this.url, {
      method: 'POST',
      headers: { authorization: `Bearer ${apiKey}`, 'content-type': 'application/json' },
      body: JSON.stringify(request),
      dispatcher: this.dispatcher,
      signal,
    });
    const { ok, status, headers } = response;
    return { ok, status, retryAfter: headers.get('retry-after'), body: await response.text() };
  }
}
