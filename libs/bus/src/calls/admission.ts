import { timingSafeEqual } from 'node:crypto';
import { Injectable, Optional } from '@nestjs/common';
import { parseInput, VouchError, type Call } from '#contracts';
import { Callers, hashCredential, KeyedHasher, overloaded, Settings, Shares } from '#platform';
import { actorOf } from '#policy';
import type { Question } from './envelope.js';
import { KeyUses } from './key-uses.js';
import { shareFor } from './share.js';

const LONGEST_IDEMPOTENCY_KEY = 255;

/** The steps that every call takes before its handler: the limit on load, who asks, and what. */
@Injectable()
export class Admission {
  private inFlight = 0;
  private readonly shares = new Shares();

  constructor(
    private readonly settings: Settings,
    private readonly hasher: KeyedHasher,
    private readonly keyUses: KeyUses,
    @Optional() private readonly callers?: Callers,
  ) {}

  async withinLimit<Result>(call: Call, work: () => Promise<Result>): Promise<Result> {
    if (this.inFlight >= this.settings.platform.VOUCH_MAX_CALLS) throw overloaded(call.service);
    this.inFlight++;
    try {
      return await work();
    } finally {
      this.inFlight--;
    }
  }

  async withinShare<Result>(
    call: Call,
    workspaceId: string | undefined,
    work: () => Promise<Result>,
  ): Promise<Result> {
    const share = shareFor(workspaceId ?? '', call);
    if (!this.shares.hasRoomFor(share, this.settings.platform.VOUCH_MAX_CALLS))
      throw overloaded(call.service);
    return this.shares.holding(share, work);
  }

  async admit(call: Call, { input, credentialHash, idempotencyKey }: Question) {
    if (call.auth === 'operator') this.requireOperator(credentialHash);
    const caller = call.auth === 'caller' ? await this.authenticate(credentialHash) : undefined;
    if (caller) this.keyUses.report(caller);
    if (idempotencyKey && idempotencyKey.length > LONGEST_IDEMPOTENCY_KEY) {
      throw new VouchError(
        'invalid_request',
        `Idempotency-Key: must be at most ${LONGEST_IDEMPOTENCY_KEY} characters.`,
      );
    }
    const parsed = parseInput(call.input, input);
    const idempotency = idempotencyKey
      ? {
          key: this.hasher.hash('idempotency key', caller && actorOf(caller).id, idempotencyKey),
          request: this.hasher.hash('idempotent request', call.name, parsed),
        }
      : undefined;
    return { input: parsed, caller, idempotency };
  }

  private authenticate(credentialHash: string | undefined) {
    if (!this.callers) throw new Error("A service with no store cannot answer a caller's call.");
    return this.callers.authenticate(credentialHash);
  }

  private requireOperator(credentialHash = hashCredential('')): void {
    const token = this.settings.platform.VOUCH_OPERATOR_TOKEN;
    if (!token)
      throw new VouchError('not_found', 'Operator routes are off. Set VOUCH_OPERATOR_TOKEN to use them.');
    if (!timingSafeEqual(Buffer.from(credentialHash), Buffer.from(hashCredential(token)))) {
      throw new VouchError('unauthenticated', 'This route takes the operator token as its bearer token.');
    }
  }
}
