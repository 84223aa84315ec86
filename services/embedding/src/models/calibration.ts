import { cosineOf, type Calibration } from '#contracts';
import type { Role } from '../runners/embedder.js';
import { CALIBRATION_TEXTS, type CalibrationText } from './calibration-texts.js';

/** What the default model gives these texts. It defines the scale on which all of Vouch's thresholds are set. */
const STANDARD = { unrelated: 0.03, unrelatedTail: 0.18, answered: 0.4, reworded: 0.85 };
const TAIL = 0.95;

type Embed = (texts: string[], role: Role) => Promise<Float32Array[]>;

const quantile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.floor(share * values.length)] ?? 0;

/** How near texts lie to their own memories, and to all the others. */
function compare(texts: Float32Array[], memories: Float32Array[]) {
  const pairs = texts.flatMap((text, row) =>
    memories.map((memory, column) => ({ isOwn: row === column, cosine: cosineOf(text, memory) })),
  );
  const cosines = (isOwn: boolean) => pairs.filter((pair) => pair.isOwn === isOwn).map((pair) => pair.cosine);
  return {
    own: quantile(cosines(true), 0.5),
    others: quantile(cosines(false), 0.5),
    tail: quantile(cosines(false), TAIL),
  };
}

/** Measures where a model puts texts in this role, among passages that are related to them and passages that are not. */
export async function calibrate(embed: Embed, role: Role): Promise<Calibration> {
  const vectorsOf = (field: keyof CalibrationText, as: Role) =>
    embed(
      CALIBRATION_TEXTS.map((texts) => texts[field]),
      as,
    );
  const memories = await vectorsOf('memory', 'passage');
  const asked = compare(await vectorsOf('question', role), memories);
  const reworded = compare(await vectorsOf('rewording', role), memories);
  const points = [
    { cosine: asked.others, similarity: STANDARD.unrelated },
    { cosine: asked.tail, similarity: STANDARD.unrelatedTail },
    { cosine: asked.own, similarity: STANDARD.answered },
    { cosine: reworded.own, similarity: STANDARD.reworded },
  ];
  // A model that does not tell these texts apart is taken at its word.
  return points.every((point, at) => point.cosine < (points[at + 1]?.cosine ?? 1)) ? points : [];
}
