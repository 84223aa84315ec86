import { setTimeout as pause } from 'node:timers/promises';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Calls, shareFor, type AskOptions } from '#bus';
import { VouchError, type Call, type CallOutput } from '#contracts';
import { hashCredential, Settings, Shares } from '#platform';

const LONGEST_DRAIN_MS = 20_000;
const DRAIN_POLL_MS = 20;

export const overloaded = () =>
  new VouchError('unavailable', 'The gateway is overloaded. Try again shortly.');

/** The way from every door to the services. The answering service checks the caller and the input. */
@Injectable()
export class Relay implements OnModuleDestroy {
  private readonly inFlight = new Shares();
  /** By a credential's hash, as the services' answers told. Until one has, a credential has a share of its own. */
  private readonly workspaces = new LRUCache<string, string>({ max: 10_000 });
  private stopping = false;

  constructor(
    private readonly calls: Calls,
    private readonly settings: Settings,
  ) {}

  async ask<C extends Call>(call: C, input: unknown, options: AskOptions): Promise<CallOutput<C>> {
    if (this.stopping) throw new VouchError('unavailable', 'This gateway is shutting down. Try again.');
    const sender = options.credential ? hashCredential(options.credential) : '';
    const share = shareFor(this.workspaces.get(sender) ?? sender, call);
    if (!this.inFlight.hasRoomFor(share, this.settings.platform.VOUCH_MAX_CALLS)) throw overloaded();
    const onWorkspace = (workspaceId: string) => this.workspaces.set(sender, workspaceId);
    return this.inFlight.holding(share, () => this.calls.forward(call, input, { ...options, onWorkspace }));
  }

  /** Lets the requests in hand be answered before the doors close. */
  async onModuleDestroy(): Promise<void> {
    this.stopping = true;
    const end = Date.now() + LONGEST_DRAIN_MS;
    while (this.inFlight.total > 0 && Date.now() < end) await pause(DRAIN_POLL_MS);
  }
}
