import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { isIP, type LookupFunction } from 'node:net';
import type { AllowedHost } from '../../shared/index.js';
import { findAddresses, NOT_ALLOWED, PrivateAddress, type Resolve } from './find-addresses.js';

export const ANSWER_WITHIN_MS = 10_000;

/** How an attempt went. `error` is in Vouch's own words: nothing that a receiver says is kept. */
export interface Outcome {
  response_status: number | null;
  error: string | null;
  retryAfter?: string;
}

export interface Message {
  headers: Record<string, string>;
  body: string;
}

interface Options {
  allowed: AllowedHost[];
  signal: AbortSignal;
  resolve?: Resolve;
}

export const unanswered = (error: string): Outcome => ({ response_status: null, error });

/** Connects to the addresses that were checked, so that a second answer from DNS cannot lead elsewhere. */
const pinnedTo =
  (addresses: string[]): LookupFunction =>
  (_host, _options, found) => {
    const all = addresses.map((address) => ({ address, family: isIP(address) }));
    setImmediate(() => found(null, all));
  };

function request(url: URL, addresses: string[], { headers, body }: Message, signal: AbortSignal) {
  const connection = { agent: false, autoSelectFamily: true, lookup: pinnedTo(addresses) };
  return new Promise<IncomingMessage>((resolve, reject) => {
    (url.protocol === 'https:' ? https : http)
      .request(url, { ...connection, method: 'POST', headers, signal }, resolve)
      .on('error', reject)
      .on('close', () => reject(new Error('Closed without an answer.')))
      .end(body);
  });
}

function outcomeOf({ statusCode: status = 0, headers }: IncomingMessage): Outcome {
  if (status >= 200 && status < 300) return { response_status: status, error: null };
  const advice = status >= 300 && status < 400 ? ' Redirects are not followed: give the final address.' : '';
  const error = `The receiver answered ${status}.${advice}`;
  return { response_status: status, error, retryAfter: headers['retry-after'] };
}

function reasonFor(error: unknown): string {
  if (error instanceof PrivateAddress) return `The address ${NOT_ALLOWED}`;
  const { code } = error as { code?: string };
  if (code === 'ABORT_ERR') return `The receiver did not answer within ${ANSWER_WITHIN_MS / 1000} seconds.`;
  if (code === 'ECONNREFUSED') return 'The receiver refused the connection.';
  return code ? `The connection failed (${code}).` : 'The connection failed.';
}

/** One attempt, with the address checked afresh. It follows no redirect, reads no body and never throws. */
export async function post(url: URL, message: Message, options: Options): Promise<Outcome> {
  try {
    const addresses = await findAddresses(url, options.allowed, options.resolve);
    if (addresses.length === 0) return unanswered("The receiver's name was not found.");
    const answer = await request(url, addresses, message, options.signal);
    answer.destroy();
    return outcomeOf(answer);
  } catch (error) {
    return unanswered(reasonFor(error));
  }
}
