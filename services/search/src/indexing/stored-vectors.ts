import { Injectable } from '@nestjs/common';
import { decodeVector, type MemoryRow, type VectorRow } from '#contracts';
import { Database, KeyedHasher, sql } from '#platform';
import { MEMORY_VIEW } from '#recall';
import { foldTag } from '#text';
import type { IndexEntry, VectorSpace } from '../dense/vector-index.js';

type EntryRow = Pick<VectorRow, 'vector' | 'parts' | 'seq'> &
  Pick<
    MemoryRow,
    'id' | 'workspace_id' | 'scope_id' | 'subject_key' | 'sensitivity' | 'type' | 'tags' | 'occurred_at'
  >;

export const tagKey = (hasher: KeyedHasher, workspaceId: string, tag: string): string =>
  hasher.hash('tag', workspaceId, tag).slice(0, 16);

const ofCurrentMemories = (model: string) => sql`
  from embedding.published_vectors_v2 stored
  join ${MEMORY_VIEW} memory on memory.id = stored.memory_id
  where stored.model = ${model} and memory.is_current`;

export function vectorsOf({ vector, parts }: Pick<VectorRow, 'vector' | 'parts'>): Float32Array[] {
  const vectors = [decodeVector(vector)];
  for (let start = 0; parts && start < parts.length; start += vector.length) {
    vectors.push(decodeVector(parts.subarray(start, start + vector.length)));
  }
  return vectors;
}

/** What the index should hold, according to the record. */
@Injectable()
export class StoredVectors {
  constructor(
    private readonly database: Database,
    private readonly hasher: KeyedHasher,
  ) {}

  /** The active model, and during a change the next. They are known also while the embedding service is down. */
  spaces(): Promise<VectorSpace[]> {
    return this.database.prepared(
      'read-models',
      sql`select model, dimensions from embedding.published_models order by role`,
    );
  }

  /** Those of these memories with a change that is still on its way to the index. */
  async inTransit(ids: string[]): Promise<Set<string>> {
    const rows = await this.database.rows<{ target_id: string }>(sql`
      select target_id from (
        select target_id, waiting_for from embedding.published_outbox
        union all select target_id, waiting_for from governance.published_outbox
      ) outbox where waiting_for && '{embedding,search}' and target_id in (select unnest(${ids}::uuid[]))`);
    return new Set(rows.map((row) => row.target_id));
  }

  async idsAfter(model: string, id: string, limit: number): Promise<string[]> {
    const rows = await this.database.rows<{ memory_id: string }>(sql`
      select memory_id from embedding.published_vectors_v2
      where model = ${model} and memory_id > ${id} order by memory_id limit ${limit}`);
    return rows.map((row) => row.memory_id);
  }

  async stampsOf(model: string, ids: string[]): Promise<Map<string, number>> {
    const rows = await this.database.prepared<{ id: string; seq: number }>(
      'read-stamps',
      sql`select memory.id, stored.seq ${ofCurrentMemories(model)} and stored.memory_id = any(${ids})`,
    );
    return new Map(rows.map(({ id, seq }) => [id, seq]));
  }

  async entriesOf(model: string, ids: string[]): Promise<IndexEntry[]> {
    const rows = await this.database.prepared<EntryRow>(
      'read-entries',
      sql`
      select memory.id, memory.workspace_id, memory.scope_id, memory.subject_key, memory.sensitivity, memory.type,
             memory.tags, memory.occurred_at, stored.vector, stored.parts, stored.seq
      ${ofCurrentMemories(model)} and stored.memory_id = any(${ids})`,
    );
    return rows.map((row) => ({
      id: row.id,
      stamp: row.seq,
      workspaceId: row.workspace_id,
      scopeId: row.scope_id,
      subjectKey: row.subject_key,
      sensitivity: row.sensitivity,
      type: row.type,
      tagKeys: row.tags.map((tag) => tagKey(this.hasher, row.workspace_id, foldTag(tag))),
      occurredAt: row.occurred_at.getTime(),
      vectors: vectorsOf(row),
    }));
  }
}
