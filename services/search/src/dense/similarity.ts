import type { Calibration } from '#contracts';

/** A model's cosine on the scale of Vouch's thresholds: a straight line between each two points of its calibration. */
export function similarityOf(cosine: number, calibration: Calibration = []): number {
  const from = calibration.findLast((point) => point.cosine <= cosine) ?? { cosine: -1, similarity: -1 };
  const to = calibration.find((point) => point.cosine > cosine) ?? { cosine: 1, similarity: 1 };
  return (
    from.similarity + ((cosine - from.cosine) * (to.similarity - from.similarity)) / (to.cosine - from.cosine)
  );
}
