import type { MemoryType, Sensitivity } from '#contracts';

/** A memory as an index knows it: ids and keyed hashes, never text, a raw tag or a raw subject. */
export interface IndexEntry {
  id: string;
  /** The `seq` of the stored vector that this entry was made from. */
  stamp: number;
  workspaceId: string;
  scopeId: string;
  subjectKey: string;
  sensitivity: Sensitivity;
  type: MemoryType;
  tagKeys: string[];
  occurredAt: number;
  /** The whole text, then each part of a long one. The nearest of them counts. */
  vectors: Float32Array[];
}

/** Each list matches any of its values. Times are in milliseconds, and both ends are included. */
export interface IndexFilter {
  workspaceId: string;
  scopeIds: readonly string[];
  subjectKeys: readonly string[];
  sensitivities: readonly Sensitivity[];
  types?: readonly MemoryType[] | undefined;
  tagKeys?: readonly string[] | undefined;
  since?: number | undefined;
  until?: number | undefined;
}

export interface Hit {
  id: string;
  similarity: number;
}

/** The vectors of one model. */
export interface VectorIndex {
  upsert(entries: readonly IndexEntry[]): Promise<void>;
  remove(ids: readonly string[]): Promise<void>;
  /** The nearest by cosine first. The filter applies before the limit. */
  nearest(vector: Float32Array, filter: IndexFilter, limit: number): Promise<Hit[]>;
  /** The stamps of those of `ids` that are present. */
  stampsOf(ids: readonly string[]): Promise<Map<string, number>>;
  /** Every id, a page at a time. */
  ids(): AsyncIterable<string[]> | Iterable<string[]>;
}

export interface VectorSpace {
  model: string;
  dimensions: number;
}

export interface IndexStore {
  /** Opens a model's index, creating it if need be. */
  open(space: VectorSpace): Promise<VectorIndex>;
  /** Drops the indexes of all other models. */
  keepOnly(spaces: readonly VectorSpace[]): Promise<void>;
}
