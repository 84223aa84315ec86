import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Calls } from '#bus';
import { keepCleanScans, metadataText, scanForInjection, type MemoryRow } from '#contracts';
import { isOutage } from '#platform';
import { isWithheldFrom, type Caller } from '#policy';
import { cleanScanOf } from './clean-scan.js';

type Scannable = Pick<MemoryRow, 'content' | 'tags' | 'metadata' | 'flags' | 'injection_cleared'> &
  Partial<Pick<MemoryRow, 'id' | 'clean_scan'>>;

export interface Screening {
  /** A context block is read by a model, whoever asked for it. */
  forPrompt?: boolean;
  /** From `currentScanner`, for rows as they now stand. Their clean scans then count, and new ones are kept. */
  scanner?: Promise<string | undefined>;
}

const SCANNER_KEPT_MS = 250;

const textOf = ({ content, tags, metadata }: Scannable): string =>
  [content, ...tags, metadataText(metadata)].filter(Boolean).join('\n');

/** Scans memories again on their way out, so that a better scanner also protects against what is already stored. */
@Injectable()
export class MemoryGuard {
  /** Kept only for a moment, so that a newer scanner holds as good as at once. */
  private readonly scanner = new LRUCache<'version', string>({
    max: 1,
    ttl: SCANNER_KEPT_MS,
    fetchMethod: async () => (await this.calls.ask(scanForInjection, { texts: [] })).scanner,
  });

  constructor(private readonly calls: Calls) {}

  /** Without an answer, everything is scanned. */
  currentScanner(): Promise<string | undefined> {
    return this.scanner.fetch('version').catch(() => undefined);
  }

  /** The same rows, with `injection` added where it is found. With guardrails down the stored flags stand. */
  async rescan<Row extends Scannable>(
    rows: Row[],
    scanner?: Screening['scanner'],
  ): Promise<{ rows: Row[]; degraded: boolean }> {
    const unflagged = rows.filter((row) => !row.injection_cleared && !row.flags.includes('injection'));
    const version = unflagged.length > 0 && (await scanner);
    const unsettled = unflagged.filter(
      (row) => !version || row.clean_scan !== cleanScanOf(version, textOf(row)),
    );
    if (unsettled.length === 0) return { rows, degraded: false };
    try {
      const answer = await this.calls.ask(scanForInjection, { texts: unsettled.map(textOf) });
      const found = new Set(unsettled.filter((_, index) => answer.injected[index]));
      if (scanner && answer.scanner) {
        this.keepClean(
          unsettled.filter((row) => !found.has(row)),
          answer.scanner,
        );
      }
      const marked = rows.map((row) =>
        found.has(row) ? { ...row, flags: [...row.flags, 'injection'] } : row,
      );
      return { rows: marked, degraded: false };
    } catch (error) {
      if (!isOutage(error)) throw error;
      return { rows, degraded: true };
    }
  }

  /** The rows that this caller may be shown. */
  async screen<Row extends Scannable>(caller: Caller, rows: Row[], { forPrompt, scanner }: Screening = {}) {
    const { rows: scanned, degraded } = await this.rescan(rows, scanner);
    const shown = scanned.filter((row) =>
      forPrompt ? !row.flags.includes('injection') : !isWithheldFrom(caller, row),
    );
    return { rows: shown, withheld: rows.length - shown.length, degraded };
  }

  /** No recall waits for this, or fails with it: a scan that is not kept is only taken again. */
  private keepClean(rows: Scannable[], scanner: string): void {
    const scans = rows.flatMap((row) =>
      row.id ? { id: row.id, clean_scan: cleanScanOf(scanner, textOf(row)) } : [],
    );
    if (scans.length > 0) this.calls.ask(keepCleanScans, { scans }).catch(() => undefined);
  }
}
