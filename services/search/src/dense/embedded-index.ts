import type { MemoryType } from '#contracts';
import { PackedVectors } from './packed-vectors.js';
import type { Hit, IndexEntry, IndexFilter, IndexStore, VectorIndex, VectorSpace } from './vector-index.js';

const ID_PAGE = 1000;
const NONE: readonly never[] = [];

interface Row {
  id: string;
  stamp: number;
  type: MemoryType;
  tagKeys: readonly string[];
  occurredAt: number;
  slot: number;
  partSlots: readonly number[];
  partition: Partition;
  position: number;
}

/** The rows that one set of access rights covers, so that a search never visits another's. */
interface Partition {
  key: string;
  rows: Row[];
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

/** An exact scan in this process's memory. */
class EmbeddedIndex implements VectorIndex {
  private readonly rows = new Map<string, Row>();
  private readonly partitions = new Map<string, Partition>();

  constructor(private readonly vectors: PackedVectors) {}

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
    this.vectors.setQuery(vector);
    const hits: Hit[] = [];
    const keepBest = () => hits.sort((a, b) => b.similarity - a.similarity).splice(limit);
    let weakest = -Infinity;
    for (const { rows } of this.partitionsFor(filter)) {
      for (const row of rows) {
        if (!matches(row, filter)) continue;
        const similarity = this.similarityTo(row);
        if (similarity <= weakest || hits.push({ id: row.id, similarity }) < 2 * limit) continue;
        keepBest();
        weakest = hits.at(-1)?.similarity ?? weakest;
      }
    }
    keepBest();
    return hits;
  }

  async stampsOf(ids: readonly string[]): Promise<Map<string, number>> {
    return new Map(ids.flatMap((id) => this.rows.get(id) ?? []).map((row) => [row.id, row.stamp]));
  }

  async count(upToStamp: number): Promise<number> {
    let count = 0;
    for (const { stamp } of this.rows.values()) if (stamp <= upToStamp) count++;
    return count;
  }

  *ids(): Iterable<string[]> {
    const ids = [...this.rows.keys()];
    for (let start = 0; start < ids.length; start += ID_PAGE) yield ids.slice(start, start + ID_PAGE);
  }

  private similarityTo(row: Row): number {
    let best = this.vectors.similarityTo(row.slot);
    if (row.partSlots === NONE) return best;
    for (const slot of row.partSlots) best = Math.max(best, this.vectors.similarityTo(slot));
    return best;
  }

  private partitionsFor({ workspaceId, scopeIds, subjectKeys, sensitivities }: IndexFilter): Set<Partition> {
    const keys = scopeIds.flatMap((scope) =>
      subjectKeys.flatMap((subject) =>
        sensitivities.map((sensitivity) => partitionKey(workspaceId, scope, subject, sensitivity)),
      ),
    );
    return new Set(keys.flatMap((key) => this.partitions.get(key) ?? []));
  }

  private insert(entry: IndexEntry): void {
    const [slot, ...partSlots] = entry.vectors.map((vector) => this.vectors.add(vector));
    if (slot === undefined) return;
    const key = partitionKey(entry.workspaceId, entry.scopeId, entry.subjectKey, entry.sensitivity);
    const partition = this.partitions.get(key) ?? { key, rows: [] };
    const row: Row = {
      id: entry.id,
      stamp: entry.stamp,
      type: entry.type,
      tagKeys: entry.tagKeys.length > 0 ? entry.tagKeys : NONE,
      occurredAt: entry.occurredAt,
      slot,
      partSlots: partSlots.length > 0 ? partSlots : NONE,
      partition,
      position: partition.rows.length,
    };
    partition.rows.push(row);
    this.partitions.set(key, partition);
    this.rows.set(row.id, row);
  }

  private delete(id: string): void {
    const row = this.rows.get(id);
    if (!row) return;
    this.rows.delete(id);
    for (const slot of [row.slot, ...row.partSlots]) this.vectors.free(slot);
    const last = row.partition.rows.pop();
    if (last && last !== row) {
      last.position = row.position;
      row.partition.rows[row.position] = last;
    }
    if (row.partition.rows.length === 0) this.partitions.delete(row.partition.key);
  }
}

export class EmbeddedStore implements IndexStore {
  private current: { model: string; index: VectorIndex } | undefined;

  async open({ model, dimensions }: VectorSpace): Promise<VectorIndex> {
    if (this.current?.model !== model) {
      this.current = { model, index: new EmbeddedIndex(new PackedVectors(dimensions)) };
    }
    return this.current.index;
  }

  async dropAll(): Promise<void> {
    this.current = undefined;
  }
}
