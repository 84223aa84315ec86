/** The direction of the weighted sum, at length 1. Plain loops, because every query and note passes here. */
export function meanDirection(vectors: Float32Array[], weights: number[] = []): Float32Array {
  const sum = new Float32Array(vectors[0]?.length ?? 0);
  vectors.forEach((vector, index) => {
    const weight = weights[index] ?? 1;
    for (let at = 0; at < sum.length; at++) sum[at] = (sum[at] ?? 0) + weight * (vector[at] ?? 0);
  });
  let squares = 0;
  for (let at = 0; at < sum.length; at++) squares += (sum[at] ?? 0) ** 2;
  const length = Math.sqrt(squares) || 1;
  for (let at = 0; at < sum.length; at++) sum[at] = (sum[at] ?? 0) / length;
  return sum;
}
