import { readFileSync } from 'node:fs';

/** The features of a stretch of text, in groups. All those of a group have the same value. */
export type Window = [names: string[], value: number][];

export type Weights = ReadonlyMap<string, number>;

/** A table that `npm run fit:guardrails` wrote. */
export const readWeights = (file: URL): Weights =>
  new Map(
    readFileSync(file, 'utf8')
      .trim()
      .split(/\r?\n/)
      .map((line) => line.split('\t'))
      .map(([name = '', weight]) => [name, Number(weight)]),
  );

/** In log-odds. */
export function scoreOf(window: Window, weights: Weights): number {
  let score = 0;
  for (const [names, value] of window) {
    for (const name of names) score += value * (weights.get(name) ?? 0);
  }
  return score;
}

export function someScoreOver(threshold: number, windows: Iterable<Window>, weights: Weights): boolean {
  for (const window of windows) {
    if (scoreOf(window, weights) > threshold) return true;
  }
  return false;
}

/** From each class's words to each word's class. */
export function byWord(classes: Record<string, string>): ReadonlyMap<string, string> {
  return new Map(
    Object.entries(classes).flatMap(([name, words]) => words.split(' ').map((word) => [word, name])),
  );
}
