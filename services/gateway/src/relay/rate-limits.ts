import { Injectable } from '@nestjs/common';
import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import { VouchError } from '#contracts';
import { hashCredential, Settings } from '#platform';
import { gatewaySettings } from '../settings.js';

export const FAILED_SIGN_INS_A_MINUTE = 60;

class RateLimited extends VouchError {
  constructor(
    reason: string,
    readonly retryAfterSeconds: number,
  ) {
    super('rate_limited', `${reason} Try again in ${retryAfterSeconds} seconds.`);
  }
}

/** What `Retry-After` says for an error, if waiting helps. */
export function retryAfterSeconds(error: VouchError): number | undefined {
  if (error instanceof RateLimited) return error.retryAfterSeconds;
  if (error.code === 'rate_limited') return 60;
  return error.code === 'unavailable' ? 1 : undefined;
}

async function consume(limiter: RateLimiterMemory, key: string, reason: string): Promise<void> {
  try {
    await limiter.consume(key);
  } catch (refusal) {
    if (!(refusal instanceof RateLimiterRes)) throw refusal;
    throw new RateLimited(reason, Math.max(1, Math.ceil(refusal.msBeforeNext / 1000)));
  }
}

/** Counted by each replica for itself, across all of its doors. */
@Injectable()
export class RateLimits {
  private readonly requests?: RateLimiterMemory;
  private readonly signIns?: RateLimiterMemory;

  constructor(settings: Settings) {
    const rateLimit = settings.read(gatewaySettings).VOUCH_RATE_LIMIT;
    if (rateLimit === 0) return;
    this.requests = new RateLimiterMemory({ points: rateLimit, duration: 60 });
    this.signIns = new RateLimiterMemory({ points: FAILED_SIGN_INS_A_MINUTE, duration: 60 });
  }

  async admit(credential: string): Promise<void> {
    if (!this.requests) return;
    const reason = `This credential may make ${this.requests.points} requests a minute.`;
    await consume(this.requests, hashCredential(credential), reason);
  }

  /** Only failures count, so that a whole office behind one address can still sign in. */
  async signIn<Result>(address: string, attempt: () => Promise<Result>): Promise<Result> {
    if (!this.signIns) return attempt();
    await consume(this.signIns, address, 'Too many sign-ins from this address have failed.');
    const result = await attempt();
    await this.signIns.reward(address);
    return result;
  }
}
