import { readFileSync } from 'node:fs';
import compile from 'watr/compile';

/** Node's types leave WebAssembly out, and the browser's would bring in the whole DOM. */
declare const WebAssembly: {
  Memory: new (size: { initial: number }) => { buffer: ArrayBuffer; grow(pages: number): number };
  Module: new (bytes: Uint8Array) => object;
  Instance: new (
    module: object,
    imports: object,
  ) => { exports: { dot: (query: number, row: number, length: number) => number } };
};

const PAGE_BYTES = 65_536;
const GROWTH_PAGES = 16;
const ROW_PEAK = 127;
/** Keeps the sum within 32 bits up to 8,192 dimensions. */
const QUERY_PEAK = 2047;

/** Writes `vector` as integers of at most `peak`, and returns the factor that turns them back. */
function quantise(vector: Float32Array, target: Int8Array | Int16Array, peak: number): number {
  let largest = Number.EPSILON;
  for (const value of vector) largest = Math.max(largest, Math.abs(value));
  const scale = largest / peak;
  for (let index = 0; index < vector.length; index++)
    target[index] = Math.round((vector[index] ?? 0) / scale);
  return scale;
}

/** Unit vectors at one byte a dimension, compared with SIMD. Cosines are right to about 0.002. */
export class PackedVectors {
  private readonly memory = new WebAssembly.Memory({ initial: GROWTH_PAGES });
  private readonly dot: (query: number, row: number, length: number) => number;
  private readonly rowBytes: number;
  private readonly scales: number[] = [];
  private readonly freeSlots: number[] = [];
  private queryScale = 0;

  constructor(dimensions: number) {
    this.rowBytes = Math.ceil(dimensions / 16) * 16;
    const source = readFileSync(new URL('dot-product.wat', import.meta.url), 'utf8');
    const module = new WebAssembly.Module(compile(source));
    this.dot = new WebAssembly.Instance(module, { host: { memory: this.memory } }).exports.dot;
  }

  /** Returns the vector's slot. */
  add(vector: Float32Array): number {
    const slot = this.freeSlots.pop() ?? this.scales.length;
    if (this.addressOf(slot + 1) > this.memory.buffer.byteLength) {
      this.memory.grow(Math.max(GROWTH_PAGES, Math.ceil(this.memory.buffer.byteLength / PAGE_BYTES / 8)));
    }
    this.scales[slot] = quantise(vector, this.rowAt(slot), ROW_PEAK);
    return slot;
  }

  free(slot: number): void {
    this.rowAt(slot).fill(0);
    this.freeSlots.push(slot);
  }

  setQuery(vector: Float32Array): void {
    this.queryScale = quantise(vector, new Int16Array(this.memory.buffer, 0, this.rowBytes), QUERY_PEAK);
  }

  similarityTo(slot: number): number {
    return this.dot(0, this.addressOf(slot), this.rowBytes) * this.queryScale * (this.scales[slot] ?? 0);
  }

  /** The query takes the room of the first two rows. */
  private addressOf(slot: number): number {
    return (slot + 2) * this.rowBytes;
  }

  private rowAt(slot: number): Int8Array {
    return new Int8Array(this.memory.buffer, this.addressOf(slot), this.rowBytes);
  }
}
