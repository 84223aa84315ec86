import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Calibration, Priority } from '#contracts';
import { onErrand } from '#platform';
import { splitIntoParts } from '#text';
import type { Role } from '../runners/embedder.js';
import { meanDirection } from '../runners/unit-vector.js';
import { calibrate } from './calibration.js';

export type EmbedParts = (parts: string[], role: Role, priority: Priority) => Promise<Float32Array[]>;

export interface Embedding {
  whole: Float32Array;
  parts: Float32Array[];
}

/** One embedding model, for texts of any length. */
export class TextEmbedder {
  /** A note is embedded to classify it, to find its neighbours and to store it, all within seconds. */
  private readonly recentPassages = new LRUCache<string, Float32Array>({
    maxSize: 8 * 1024 * 1024,
    sizeCalculation: (vector) => vector.byteLength,
    ttl: 10 * 60_000,
  });

  /** Measured on first use. A measurement that fails is not kept. */
  private readonly calibrations = new LRUCache<Role, Calibration>({
    max: 2,
    fetchMethod: (role) => calibrate((texts, as) => this.embedParts(texts, as, 'interactive'), role),
  });

  private constructor(
    readonly model: string,
    readonly dimensions: number,
    private readonly embedParts: EmbedParts,
  ) {}

  /** Proves that the model answers, and learns its dimensions. */
  static async probe(embedParts: EmbedParts, name: (dimensions: number) => string): Promise<TextEmbedder> {
    const [vector] = await embedParts(['Ready?'], 'query', 'interactive');
    if (!vector?.length) throw new Error('It returned no vector.');
    return new TextEmbedder(name(vector.length), vector.length, embedParts);
  }

  calibration(role: Role): Promise<Calibration> {
    // It serves every later call too, so it outlives the deadline of the first.
    return onErrand({}, () => this.calibrations.forceFetch(role));
  }

  async embed(texts: string[], role: Role, priority: Priority): Promise<Embedding[]> {
    const split = texts.map(splitIntoParts);
    const vectors = await this.vectorsOf(new Set(split.flat()), role, priority);
    return split.map((pieces) => {
      const parts = pieces.flatMap((piece) => vectors.get(piece) ?? []);
      const lengths = pieces.map((piece) => piece.length || 1);
      return { whole: meanDirection(parts, lengths), parts };
    });
  }

  private async vectorsOf(parts: Set<string>, role: Role, priority: Priority) {
    const cache = role === 'passage' ? this.recentPassages : undefined;
    const vectors = new Map([...parts].map((part) => [part, cache?.get(keyOf(part))]));
    const missing = [...parts].filter((part) => !vectors.get(part));
    const made = missing.length > 0 ? await this.embedParts(missing, role, priority) : [];
    missing.forEach((part, index) => {
      vectors.set(part, made[index]);
      cache?.set(keyOf(part), made[index]);
    });
    return vectors;
  }
}

const keyOf = (part: string): string => hash('sha256', part, 'base64');
