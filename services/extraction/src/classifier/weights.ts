import { readFileSync } from 'node:fs';
import type { Features } from './features.js';

/** A linear model: for each feature, one weight for each output. */
export class Weights {
  constructor(
    readonly outputs: readonly string[],
    readonly rows: ReadonlyMap<string, ArrayLike<number>>,
  ) {}

  /** Reads a table that `npm run fit` wrote. */
  static read(file: URL): Weights {
    const [header = [], ...rows] = readFileSync(file, 'utf8')
      .trim()
      .split(/\r?\n/)
      .map((line) => line.split('\t'));
    return new Weights(header.slice(1), new Map(rows.map(([name = '', ...row]) => [name, row.map(Number)])));
  }

  scores(features: Features): number[] {
    const scores = this.outputs.map(() => 0);
    for (const [name, value] of features) {
      const row = this.rows.get(name);
      if (!row) continue;
      for (let index = 0; index < scores.length; index++) {
        scores[index] = (scores[index] ?? 0) + value * (row[index] ?? 0);
      }
    }
    return scores;
  }
}

export function softmax(scores: number[]): number[] {
  const highest = Math.max(...scores);
  const raised = scores.map((score) => Math.exp(score - highest));
  const total = raised.reduce((sum, value) => sum + value, 0);
  return raised.map((value) => value / total);
}
