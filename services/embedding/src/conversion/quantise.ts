import type { Weights } from './safetensors.js';

export interface Quantised {
  rows: number;
  columns: number;
  values: Int8Array;
  /** One for each row of the original matrix. */
  scales: Float32Array;
}

/** Rounds each row to whole numbers from `-limit` to `limit`, with a scale of its own. */
export function quantiseRows({ shape: [rows = 0, columns = 0], values }: Weights, limit: number): Quantised {
  const rounded = new Int8Array(values.length);
  const scales = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    const start = row * columns;
    let largest = 0;
    for (let at = start; at < start + columns; at++) largest = Math.max(largest, Math.abs(values[at] ?? 0));
    const scale = largest / limit || 1;
    scales[row] = scale;
    for (let at = start; at < start + columns; at++) rounded[at] = Math.round((values[at] ?? 0) / scale);
  }
  return { rows, columns, values: rounded, scales };
}

export function transpose({ rows, columns, values }: Quantised): Int8Array {
  const turned = new Int8Array(values.length);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      turned[column * rows + row] = values[row * columns + column] ?? 0;
    }
  }
  return turned;
}
