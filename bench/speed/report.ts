import { clearProgress } from '../support/index.js';
import type { Figure } from '../eval/row.js';
import type { Timing } from './sides.js';

function print(label: string, text: string): void {
  clearProgress();
  console.log(`  ${label.padEnd(66)} ${text}`.trimEnd());
}

const shown = (value: number): string =>
  value.toFixed(value >= 100 ? 0 : value >= 10 ? 1 : value >= 1 ? 2 : 3).padStart(7);

export function heading(text: string): void {
  clearProgress();
  console.log(`\n${text}`);
}

/** A missed target fails the run. */
export function report({ label, value, atLeast, atMost }: Figure): void {
  const isMet = value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity);
  const target = atLeast === undefined ? atMost !== undefined && `${atMost} or less` : `${atLeast} or more`;
  print(label, `${shown(value)}  ${target ? `target ${target}: ${isMet ? 'met' : 'MISSED'}` : ''}`);
  if (!isMet) process.exitCode = 1;
}

export const reportTiming = ({ name, mean, p50, p95, queries, found }: Timing): void =>
  print(
    name,
    `${shown(p50)} ms p50 ${shown(p95)} ms p95 ${shown(mean)} ms mean  (${queries} queries, ${found.toFixed(2)} found)`,
  );

export const reportNotRun = (name: string, cause: unknown): void =>
  print(name, `not run: ${cause instanceof Error ? cause.message : String(cause)}`);
