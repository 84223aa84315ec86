import { readFileSync } from 'node:fs';
import compile from 'watr/compile';

type Dots = (row: number, count: number, length: number, out: number) => void;

/** Node's types leave WebAssembly out, and the browser's would bring in the whole DOM. */
declare const WebAssembly: {
  Memory: new (size: { initial: number }) => { buffer: ArrayBuffer; grow(pages: number): number };
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: { dots: Dots } };
};

const PAGE_BYTES = 65_536;
const GROWTH_PAGES = 16;
const ROW_PEAK = 127;
/** Keeps the sum within 32 bits up to 8,192 dimensions. */
const QUERY_PEAK = 2047;
export const LONGEST_RUN = 256;

/** Slots that lie side by side. A scan of scattered ones would spend its time waiting for memory. */
export interface Run {
  first: number;
  length: number;
}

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
export class PackedVectors<Owner> {
  /** Holds the query, the sums of one run, and then the rows. */
  private readonly memory = new WebAssembly.Memory({ initial: GROWTH_PAGES });
  private readonly dots: Dots;
  private readonly rowBytes: number;
  private readonly sumsAddress: number;
  private readonly scales: number[] = [];
  private readonly owners: (Owner | undefined)[] = [];
  private readonly freeRuns = new Map<number, Run[]>();

  constructor(dimensions: number) {
    this.rowBytes = Math.ceil(dimensions / 16) * 16;
    this.sumsAddress = 2 * this.rowBytes;
    const source = readFileSync(new URL('dot-products.wat', import.meta.url), 'utf8');
    const module = new WebAssembly.Module(compile(source));
    this.dots = new WebAssembly.Instance(module, { host: { memory: this.memory } }).exports.dots;
  }

  reserve(length: number): Run {
    const reused = this.freeRuns.get(length)?.pop();
    if (reused) return reused;
    const first = this.owners.length;
    while (this.addressOf(first + length) > this.memory.buffer.byteLength) {
      this.memory.grow(Math.max(GROWTH_PAGES, Math.ceil(this.memory.buffer.byteLength / PAGE_BYTES / 8)));
    }
    for (let slot = first; slot < first + length; slot++)
      [this.scales[slot], this.owners[slot]] = [0, undefined];
    return { first, length };
  }

  /** Takes back a run whose slots are all clear. */
  release(run: Run): void {
    const free = this.freeRuns.get(run.length) ?? [];
    free.push(run);
    this.freeRuns.set(run.length, free);
  }

  write(slot: number, vector: Float32Array, owner: Owner): void {
    this.scales[slot] = quantise(vector, this.rowAt(slot), ROW_PEAK);
    this.owners[slot] = owner;
  }

  clear(slot: number): void {
    this.rowAt(slot).fill(0);
    this.owners[slot] = undefined;
  }

  /** Offers the owner of each slot whose cosine passes the bar that `offer` last returned. */
  scan(query: Float32Array, runs: Iterable<Run>, offer: (owner: Owner, cosine: number) => number): void {
    const { memory, rowBytes, sumsAddress, scales, owners } = this;
    const queryScale = quantise(query, new Int16Array(memory.buffer, 0, rowBytes), QUERY_PEAK);
    const sums = new Int32Array(memory.buffer, sumsAddress, LONGEST_RUN);
    let bar = -Infinity;
    for (const { first, length } of runs) {
      this.dots(this.addressOf(first), length, rowBytes, sumsAddress);
      for (let at = 0; at < length; at++) {
        const cosine = (sums[at] ?? 0) * queryScale * (scales[first + at] ?? 0);
        const owner = cosine > bar ? owners[first + at] : undefined;
        if (owner !== undefined) bar = offer(owner, cosine);
      }
    }
  }

  private addressOf(slot: number): number {
    return this.sumsAddress + LONGEST_RUN * Int32Array.BYTES_PER_ELEMENT + slot * this.rowBytes;
  }

  private rowAt(slot: number): Int8Array {
    return new Int8Array(this.memory.buffer, this.addressOf(slot), this.rowBytes);
  }
}
