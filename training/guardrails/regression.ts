import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { scoreOf, type Weights, type Window } from '../../services/guardrails/src/reading/scoring.js';

const RATE = 0.1;
const NEGLIGIBLE = 0.03;
/** A prime stride mixes the examples the same way each time, so the same examples give the same weights. */
const STRIDE = 7919;

export interface Example {
  flagged: boolean;
  windows: Window[];
}

export const readLines = (path: string): string[] =>
  readFileSync(new URL(path, import.meta.url), 'utf8')
    .trim()
    .split(/\r?\n/);

/** The sentences that the extractor learns from. */
export const everydaySentences = (): string[] =>
  readdirSync(new URL('../extraction/examples', import.meta.url))
    .sort()
    .flatMap((name) => readLines(`../extraction/examples/${name}`));

interface Fitting {
  /** Flagged examples are outnumbered, so each counts this many times. */
  worth: number;
  /** The share of features left out at each step, so that no example is learned by one word alone. */
  dropout?: number;
  rounds?: number;
  /** Draws a flagged note's window by its odds, so that an early wrong favourite does not stay one. */
  byLot?: boolean;
}

/** A logistic regression. */
export function fitWindows(
  examples: Example[],
  { worth, dropout = 0, rounds = 25, byLot = false }: Fitting,
): Weights {
  const mixed = examples.flatMap((_, at) => examples[(at * STRIDE) % examples.length] ?? []);
  const weights = new Map<string, number>();

  let seed = 1;
  const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  const gumbelNoise = () => -Math.log(-Math.log(random()));

  function learn(whole: Window, flagged: boolean, rate: number): void {
    const window: Window = whole.map(([names, value]) => [
      names.filter(() => random() >= dropout),
      value / (1 - dropout),
    ]);
    const chance = 1 / (1 + Math.exp(-scoreOf(window, weights)));
    const step = rate * (flagged ? worth * (1 - chance) : -chance);
    for (const [names, value] of window) {
      for (const name of names) weights.set(name, (weights.get(name) ?? 0) + step * value);
    }
  }

  /** A flagged note may have harmless sentences too, so only its most suspect window is learned from. */
  const mostSuspect = (windows: Window[]): Window[] =>
    windows
      .map((window) => ({ window, score: scoreOf(window, weights) + (byLot ? gumbelNoise() : 0) }))
      .sort((a, b) => b.score - a.score)
      .slice(0, 1)
      .map(({ window }) => window);

  for (let round = 0; round < rounds; round++) {
    for (const { flagged, windows } of mixed) {
      for (const window of flagged ? mostSuspect(windows) : windows)
        learn(window, flagged, RATE / (1 + round / 5));
    }
  }
  return weights;
}

export function saveWeights(folder: string, weights: Weights): void {
  const output = `services/guardrails/src/${folder}/weights.tsv`;
  const rows = [...weights]
    .filter(([, weight]) => Math.abs(weight) >= NEGLIGIBLE)
    .map(([name, weight]) => `${name}\t${+weight.toFixed(2)}\n`);
  writeFileSync(new URL(`../../../${output}`, import.meta.url), rows.sort().join(''));
  console.log(`Wrote ${rows.length} weights to ${output}.`);
}
