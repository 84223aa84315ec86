import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { MemoryType } from '#contracts';
import { LONGEST_RUN, PackedVectors, type Run } from './packed-vectors.js';
import type { Hit, IndexEntry, IndexFilter, IndexStore, VectorIndex, VectorSpace } from './vector-index.js';

const ID_PAGE = 1000;
/** A scan shares its thread with requests, which get a turn after each stretch of this many vectors. */
export const SLOTS_PER_STRETCH = 16_384;
const NONE: readonly never[] = [];

interface Row {
  id: string;
  stamp: number;
  type: MemoryType;
  tagKeys: readonly string[];
  occurredAt: number;
  slots: number[];
  partition: Partition;
}

/** The slots that one set of access rights covers, so that a search never visits another's. */
interface Partition {
  key: string;
  runs: Run[];
  capacity: number;
  freeSlots: number[];
}

const partitionKey = (...parts: [workspace: string, scope: string, subject: string, sensitivity: string]) =>
  parts.join(' ');

function matches(row: Row, { types, tagKeys, since, until }: IndexFilter): boolean {
  return (
    (!types || types.includes(row.type)) &&
    (!tagKeys || row.tagKeys.some((key) => tagKeys.includes(key))) &&
    (since === undefined || row.occurredAt >= since) &&
    (until === undefined || row.occurredAt <= until)
  );
}

function stretchesOf(runs: Run[]): Run[][] {
  const stretches: Run[][] = [];
  let slots = Infinity;
  for (const run of runs) {
    if (slots >= SLOTS_PER_STRETCH) {
      stretches.push([]);
      slots = 0;
    }
    stretches.at(-1)?.push(run);
    slots += run.length;
  }
  return stretches;
}

/** An exact scan in this process's memory. */
class EmbeddedIndex implements VectorIndex {
  private readonly rows = new Map<string, Row>();
  private readonly partitions = new Map<string, Partition>();

  constructor(private readonly vectors: PackedVectors<Row>) {}

  async upsert(entries: readonly IndexEntry[]): Promise<void> {
    for (const entry of entries) {
      this.delete(entry.id);
      this.insert(entry);
    }
  }

  async remove(ids: readonly string[]): Promise<void> {
    for (const id of ids) this.delete(id);
  }

  async nearest(vector: Float32Array, filter: IndexFilter, limit: number): Promise<Hit[]> {
    let best = new Map<string, number>();
    let bar = -Infinity;
    const leaders = () => [...best].sort((a, b) => b[1] - a[1]).slice(0, limit);
    const partitions = this.partitionsFor(filter);
    const offer = (row: Row, cosine: number): number => {
      // Between stretches, a run may have passed to a partition that the filter does not cover.
      const isWanted = partitions.has(row.partition.key) && matches(row, filter);
      if (isWanted && cosine > (best.get(row.id) ?? bar)) best.set(row.id, cosine);
      if (best.size >= 2 * limit) {
        best = new Map(leaders());
        bar = Math.min(...best.values());
      }
      return bar;
    };
    const stretches = stretchesOf([...partitions.values()].flatMap(({ runs }) => runs));
    for (const [place, runs] of stretches.entries()) {
      if (place > 0) await letOthersRun();
      this.vectors.scan(vector, runs, offer);
    }
    return leaders().map(([id, similarity]) => ({ id, similarity }));
  }

  async stampsOf(ids: readonly string[]): Promise<Map<string, number>> {
    return new Map(ids.flatMap((id) => this.rows.get(id) ?? []).map((row) => [row.id, row.stamp]));
  }

  *ids(): Iterable<string[]> {
    const ids = [...this.rows.keys()];
    for (let start = 0; start < ids.length; start += ID_PAGE) yield ids.slice(start, start + ID_PAGE);
  }

  private partitionsFor({ workspaceId, scopeIds, subjectKeys, sensitivities }: IndexFilter) {
    const keys = scopeIds.flatMap((scope) =>
      subjectKeys.flatMap((subject) =>
        sensitivities.map((sensitivity) => partitionKey(workspaceId, scope, subject, sensitivity)),
      ),
    );
    const found = keys.flatMap((key) => this.partitions.get(key) ?? []);
    return new Map(found.map((partition) => [partition.key, partition]));
  }

  private insert({ id, stamp, type, tagKeys, occurredAt, vectors, ...place }: IndexEntry): void {
    if (vectors.length === 0) return;
    const key = partitionKey(place.workspaceId, place.scopeId, place.subjectKey, place.sensitivity);
    const partition = this.partitions.get(key) ?? { key, runs: [], capacity: 0, freeSlots: [] };
    const row: Row = {
      id,
      stamp,
      type,
      tagKeys: tagKeys.length > 0 ? tagKeys : NONE,
      occurredAt,
      slots: [],
      partition,
    };
    row.slots = vectors.map((vector) => {
      const slot = this.takeSlot(partition);
      this.vectors.write(slot, vector, row);
      return slot;
    });
    this.partitions.set(key, partition);
    this.rows.set(id, row);
  }

  /** A full partition doubles its room, up to a point, so that a subject with one memory takes one slot. */
  private takeSlot(partition: Partition): number {
    const free = partition.freeSlots.pop();
    if (free !== undefined) return free;
    const run = this.vectors.reserve(Math.min(partition.capacity || 1, LONGEST_RUN));
    partition.runs.push(run);
    partition.capacity += run.length;
    for (let slot = run.first + run.length - 1; slot > run.first; slot--) partition.freeSlots.push(slot);
    return run.first;
  }

  private delete(id: string): void {
    const row = this.rows.get(id);
    if (!row) return;
    const { slots, partition } = row;
    this.rows.delete(id);
    for (const slot of slots) this.vectors.clear(slot);
    if (partition.freeSlots.push(...slots) < partition.capacity) return;
    for (const run of partition.runs) this.vectors.release(run);
    this.partitions.delete(partition.key);
  }
}

export class EmbeddedStore implements IndexStore {
  private readonly indexes = new Map<string, VectorIndex>();

  async open({ model, dimensions }: VectorSpace): Promise<VectorIndex> {
    const index = this.indexes.get(model) ?? new EmbeddedIndex(new PackedVectors(dimensions));
    this.indexes.set(model, index);
    return index;
  }

  async keepOnly(spaces: readonly VectorSpace[]): Promise<void> {
    for (const model of this.indexes.keys()) {
      if (!spaces.some((space) => space.model === model)) this.indexes.delete(model);
    }
  }
}
