const FIRST_MS = 1000;
const LONGEST_MS = 8000;

/** Senders whose messages cannot be handled for now. Theirs go back to the stream, so the others' get through. */
export class SetAside {
  private readonly pauses = new Map<string, { ms: number; until: number }>();

  /** How much longer this sender's messages are left alone; 0 if they are not. */
  remainingMs(sender: string): number {
    return Math.max(0, Math.ceil((this.pauses.get(sender)?.until ?? 0) - performance.now()));
  }

  /** For twice as long as last time, if that has only just ended. */
  add(sender: string): void {
    const now = performance.now();
    for (const [other, { until }] of this.pauses) if (until < now - LONGEST_MS) this.pauses.delete(other);
    const last = this.pauses.get(sender);
    if (last && last.until > now) return;
    const ms = last ? Math.min(LONGEST_MS, 2 * last.ms) : FIRST_MS;
    this.pauses.set(sender, { ms, until: now + ms });
  }
}
