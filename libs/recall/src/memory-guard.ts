import { Injectable } from '@nestjs/common';
import { Calls } from '#bus';
import { metadataText, scanForInjection, type MemoryRow } from '#contracts';
import { isOutage } from '#platform';
import { isWithheldFrom, type Caller } from '#policy';

type Scannable = Pick<MemoryRow, 'content' | 'tags' | 'metadata' | 'flags' | 'injection_cleared'>;

/** Scans memories again on their way out, so that a better scanner also protects against what is already stored. */
@Injectable()
export class MemoryGuard {
  constructor(private readonly calls: Calls) {}

  /** The same rows, with `injection` added where it is found. With guardrails down the stored flags stand. */
  async rescan<Row extends Scannable>(rows: Row[]): Promise<{ rows: Row[]; degraded: boolean }> {
    const unsettled = rows.filter((row) => !row.injection_cleared && !row.flags.includes('injection'));
    if (unsettled.length === 0) return { rows, degraded: false };
    try {
      const texts = unsettled.map((row) =>
        [row.content, ...row.tags, metadataText(row.metadata)].filter(Boolean).join('\n'),
      );
      const { injected } = await this.calls.ask(scanForInjection, { texts });
      const found = new Set(unsettled.filter((_, index) => injected[index]));
      const marked = rows.map((row) =>
        found.has(row) ? { ...row, flags: [...row.flags, 'injection'] } : row,
      );
      return { rows: marked, degraded: false };
    } catch (error) {
      if (!isOutage(error)) throw error;
      return { rows, degraded: true };
    }
  }

  /** The rows that this caller may be shown. A context block is read by a model, whoever asked for it. */
  async screen<Row extends Scannable>(caller: Caller, rows: Row[], { forPrompt = false } = {}) {
    const { rows: scanned, degraded } = await this.rescan(rows);
    const shown = scanned.filter((row) =>
      forPrompt ? !row.flags.includes('injection') : !isWithheldFrom(caller, row),
    );
    return { rows: shown, withheld: rows.length - shown.length, degraded };
  }
}
