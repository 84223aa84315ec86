import { MemoryType } from '#contracts';
import { featuresOf } from './features.js';
import { softmax, Weights } from './weights.js';

/** What a sentence can be: a type of memory, or one of the kinds of talk that are not worth keeping. */
export const LABELS = [...MemoryType.options, 'small_talk', 'request', 'aside'] as const;
export type Label = (typeof LABELS)[number];
export type Chances = Record<Label, number>;

let weights: Weights | undefined;

/** With no vector it goes by the wording alone, which is rough but costs no inference. */
export function classify(text: string, vector?: Float32Array): Chances {
  weights ??= Weights.read(new URL('sentence-weights.tsv', import.meta.url));
  const chances = softmax(weights.scores(featuresOf(text, vector)));
  return Object.fromEntries(weights.outputs.map((label, index) => [label, chances[index]])) as Chances;
}

export const chanceOf = (chances: Chances, labels: readonly Label[]): number =>
  labels.reduce((sum, label) => sum + chances[label], 0);

export const likeliest = (chances: Chances, types: readonly MemoryType[]): MemoryType =>
  types.reduce((best, type) => (chances[type] > chances[best] ? type : best));
