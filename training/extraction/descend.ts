import type { Features } from '../../services/extraction/src/classifier/features.js';
import { Weights } from '../../services/extraction/src/classifier/weights.js';

/** For one set of features, how the loss changes with each output's score. */
export type Slope = [features: Features, byOutput: number[]];

interface Problem {
  outputs: readonly string[];
  features: Iterable<string>;
  /** The strength of the pull of each weight towards zero. */
  decay: number;
  steps: number;
  slopes(weights: Weights): Iterable<Slope>;
}

const RATE = 0.1;

/** Full-batch Adam from zero, so the same examples always give the same weights. */
export function descend({ outputs, features, decay, steps, slopes }: Problem): Weights {
  const zeros = (): Float64Array => new Float64Array(outputs.length);
  const state = new Map(
    [...features].map((name) => [name, { weight: zeros(), slope: zeros(), mean: zeros(), square: zeros() }]),
  );
  const weights = new Weights(outputs, new Map([...state].map(([name, { weight }]) => [name, weight])));

  for (let step = 1; step <= steps; step++) {
    for (const [present, byOutput] of slopes(weights)) {
      for (const [name, value] of present) {
        const slope = state.get(name)?.slope;
        if (slope) byOutput.forEach((change, at) => (slope[at] = (slope[at] ?? 0) + change * value));
      }
    }
    for (const [name, { weight, slope, mean, square }] of state) {
      weight.forEach((value, at) => {
        const change = (slope[at] ?? 0) + (name === 'bias' ? 0 : decay * value);
        const momentum = (mean[at] = 0.9 * (mean[at] ?? 0) + 0.1 * change);
        const spread = (square[at] = 0.99 * (square[at] ?? 0) + 0.01 * change ** 2);
        const direction = momentum / (1 - 0.9 ** step) / (Math.sqrt(spread / (1 - 0.99 ** step)) + 1e-8);
        weight[at] = value - RATE * (1 - step / steps) * direction;
      });
      slope.fill(0);
    }
  }
  return weights;
}

export const asTable = ({ outputs, rows }: Weights): string =>
  [
    ['feature', ...outputs],
    ...[...rows].map(([name, row]) => [name, ...Array.from(row, (w) => +w.toFixed(2))]),
  ]
    .map((cells) => `${cells.join('\t')}\n`)
    .join('');
