import { readFileSync } from 'node:fs';
import { type Window, windowsOf } from './windows.js';

/** In log-odds. Above even, because a false alarm withholds a memory from every agent. */
const THRESHOLD = 1;

/** Written by `npm run fit:guardrails`. */
const WEIGHTS = new Map(
  readFileSync(new URL('weights.tsv', import.meta.url), 'utf8')
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split('\t'))
    .map(([name = '', weight]) => [name, Number(weight)]),
);

export function scoreOf(window: Window, weights: ReadonlyMap<string, number>): number {
  let score = 0;
  for (const [names, value] of window) {
    for (const name of names) score += value * (weights.get(name) ?? 0);
  }
  return score;
}

/** Whether some stretch of the text reads as an order that is meant for an agent. */
export function hasPlantedOrder(prose: string): boolean {
  for (const window of windowsOf(prose)) {
    if (scoreOf(window, WEIGHTS) > THRESHOLD) return true;
  }
  return false;
}
