import type { Safetensors, Weights } from './safetensors.js';

/** An adapter holds a tensor whole, or for a layer's matrix the two factors of a change: `up` times `down`. */
export async function readAdapted(name: string, base: Safetensors, adapter?: Safetensors): Promise<Weights> {
  if (adapter?.has(name)) return adapter.read(name);
  const weights = await base.read(name);
  const layer = name.replace(/\.weight$/, '');
  if (adapter?.has(`${layer}.up`)) {
    addProduct(weights, await adapter.read(`${layer}.up`), await adapter.read(`${layer}.down`));
  }
  return weights;
}

function addProduct({ shape, values }: Weights, up: Weights, down: Weights): void {
  const [rows = 0, columns = 0] = shape;
  const rank = down.shape[0] ?? 0;
  if (up.values.length !== rows * rank || down.values.length !== rank * columns) {
    throw new Error('The adapter was fitted to a model of another size.');
  }
  for (let row = 0; row < rows; row++) {
    const target = values.subarray(row * columns, (row + 1) * columns);
    for (let factor = 0; factor < rank; factor++) {
      const scale = up.values[row * rank + factor] ?? 0;
      for (let column = 0; column < columns; column++) {
        target[column] = (target[column] ?? 0) + scale * (down.values[factor * columns + column] ?? 0);
      }
    }
  }
}
