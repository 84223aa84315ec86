import { Injectable } from '@nestjs/common';
import { noteKeyUse } from '#contracts';
import type { Caller } from '#policy';
import { Calls } from './calls.js';

const ROUND_MS = 60_000;

/** Tells governance that a key is in use, at most once a minute. No request waits for that, or fails with it. */
@Injectable()
export class KeyUses {
  private readonly reported = new Set<string>();
  private roundEnds = 0;

  constructor(private readonly calls: Calls) {}

  report({ key }: Caller): void {
    if (Date.now() >= this.roundEnds) {
      this.reported.clear();
      this.roundEnds = Date.now() + ROUND_MS;
    }
    if (!key || this.reported.has(key.id)) return;
    this.reported.add(key.id);
    this.calls.ask(noteKeyUse, { id: key.id }).catch(() => this.reported.delete(key.id));
  }
}
