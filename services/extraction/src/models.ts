import type { CallOutput, compareNotes, Passage, Priority, SentenceMarks } from '#contracts';

export type PairOdds = CallOutput<typeof compareNotes>['probabilities'][number];

/** The local models that reading needs. All answer in the order asked. */
export abstract class Models {
  /** Unit vectors from the model that the classifier was fitted to. */
  abstract embed(texts: string[], priority: Priority): Promise<Float32Array[]>;

  abstract mark(passages: Passage[]): Promise<SentenceMarks[][]>;

  abstract compare(pairs: { earlier: string; later: string }[], priority: Priority): Promise<PairOdds[]>;
}

export function similarity(one: Float32Array, other: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < one.length; index++) sum += (one[index] ?? 0) * (other[index] ?? 0);
  return sum;
}

/** Pairs each question with its answer. */
export function zip<Left, Right>(left: readonly Left[], right: readonly Right[]): [Left, Right][] {
  if (left.length !== right.length) throw new Error(`Expected ${left.length} answers, got ${right.length}.`);
  return left.map((item, index) => [item, right[index] as Right]);
}
