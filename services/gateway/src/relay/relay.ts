import { setTimeout as pause } from 'node:timers/promises';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Calls, type AskOptions } from '#bus';
import { VouchError, type Call, type CallOutput } from '#contracts';
import { Settings } from '#platform';

const LONGEST_DRAIN_MS = 20_000;
const DRAIN_POLL_MS = 20;

export const overloaded = () =>
  new VouchError('unavailable', 'The gateway is overloaded. Try again shortly.');

/** The way from every door to the services. The answering service checks the caller and the input. */
@Injectable()
export class Relay implements OnModuleDestroy {
  private inFlight = 0;
  private stopping = false;

  constructor(
    private readonly calls: Calls,
    private readonly settings: Settings,
  ) {}

  async ask<C extends Call>(call: C, input: unknown, options: AskOptions): Promise<CallOutput<C>> {
    if (this.stopping) throw new VouchError('unavailable', 'This gateway is shutting down. Try again.');
    if (this.inFlight >= this.settings.platform.VOUCH_MAX_CALLS) throw overloaded();
    this.inFlight++;
    try {
      return await this.calls.forward(call, input, options);
    } finally {
      this.inFlight--;
    }
  }

  /** Lets the requests in hand be answered before the doors close. */
  async onModuleDestroy(): Promise<void> {
    this.stopping = true;
    const end = Date.now() + LONGEST_DRAIN_MS;
    while (this.inFlight > 0 && Date.now() < end) await pause(DRAIN_POLL_MS);
  }
}
