import { Injectable } from '@nestjs/common';
import { v5 as derivedId } from 'uuid';
import { Outbox, type NewEvent } from '#bus';
import { SYSTEM, type MemoryRow, type VectorRow } from '#contracts';
import { anyOf, Database, sql, type WorkspaceTurn } from '#platform';
import { Models } from '../models/models.js';
import type { TextEmbedder } from '../models/text-embedder.js';

type Memory = Pick<
  MemoryRow,
  'id' | 'workspace_id' | 'workspace_slug' | 'scope' | 'content' | 'content_hash' | 'version'
>;
type Kept = Pick<VectorRow, 'vector' | 'parts'>;
/** A memory, with its vectors where those still hold for its text and the model. */
type Found = Memory & (Kept | { vector: null; parts: null });

/**
 * Writing and erasing take the workspace's lock. A write that saw a memory therefore commits before that memory's erasure
 * deletes, a later one no longer sees it, and a workspace's rows commit in the order of `seq`. Replicas of release
 * 0.1.0 take the shared lock alone instead.
 */
const turnIn = (workspaceId: string): WorkspaceTurn => ({
  workspaceId,
  alone: [`embedding vectors of ${workspaceId}`],
  shared: ['embedding vectors'],
});

const bytesOf = (vectors: Float32Array[]): Buffer =>
  Buffer.concat(vectors.map((vector) => new Uint8Array(vector.buffer, vector.byteOffset, vector.byteLength)));

/** Keeps each memory's vector in step with the record. */
@Injectable()
export class Vectors {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly models: Models,
  ) {}

  /** Embeds these memories as they stand now, whatever the event that named them said. */
  async refresh(ids: string[], embedder = this.models.recall.require()): Promise<void> {
    const found = await this.database.prepared<Found>(
      'read-texts-to-embed',
      sql`
      select m.id, m.workspace_id, m.workspace_slug, m.scope, m.content, m.content_hash, m.version, v.vector, v.parts
      from governance.published_memories m
      left join embedding.published_vectors_v2 v
        on v.memory_id = m.id and v.model = ${embedder.model} and v.content_hash = m.content_hash
      where m.id = ${anyOf(ids)} order by m.seq`,
    );
    for (const workspaceId of new Set(found.map(({ workspace_id }) => workspace_id))) {
      const own = found.filter(({ workspace_id }) => workspace_id === workspaceId);
      await this.save(workspaceId, await withVectors(own, embedder), embedder.model);
    }
  }

  async erase(workspaceId: string, ids: string[]): Promise<void> {
    await this.database.inTurn(turnIn(workspaceId), (tx) =>
      tx.run(sql`delete from embedding.vectors where memory_id = any(${ids})`),
    );
  }

  /** The events that this service has yet to handle. */
  awaitedIn(workspaceId: string): Promise<number> {
    return this.database.count(sql`
      select count(*) from governance.published_outbox
      where workspace_id = ${workspaceId} and 'embedding' = any(waiting_for)`);
  }

  private async save(workspaceId: string, memories: (Memory & Kept)[], model: string): Promise<void> {
    const column = (name: keyof (Memory & Kept)) => memories.map((memory) => memory[name]);
    await this.database.inTurn(turnIn(workspaceId), async (tx) => {
      const written = await tx.rows<{ memory_id: string }>(sql`
        insert into embedding.vectors as old (memory_id, workspace_id, model, version, content_hash, vector, parts)
        select id, workspace_id, ${model}, version, content_hash, vector, parts
        from unnest(${column('id')}::uuid[], ${column('workspace_id')}::uuid[], ${column('version')}::int[],
                    ${column('content_hash')}::text[], ${column('vector')}::bytea[], ${column('parts')}::bytea[])
          as made (id, workspace_id, version, content_hash, vector, parts)
        where id = any(array(select id from governance.published_memories where id = any(${column('id')}::uuid[])))
        on conflict (memory_id) do update
        set model = excluded.model, version = excluded.version, content_hash = excluded.content_hash,
            vector = excluded.vector, parts = excluded.parts, seq = excluded.seq
        where old.version <= excluded.version
        returning memory_id`);
      const ids = new Set(written.map((row) => row.memory_id));
      const events = memories.filter(({ id }) => ids.has(id)).map((memory) => embedded(memory, model));
      await this.outbox.add(tx, events);
    });
  }
}

async function withVectors(found: Found[], embedder: TextEmbedder): Promise<(Memory & Kept)[]> {
  const texts = found.filter(({ vector }) => !vector).map(({ content }) => content);
  const made = await embedder.embed(texts, 'passage', 'background');
  return found.map((memory) => {
    if (memory.vector) return memory;
    const embedding = made.shift();
    if (!embedding) throw new Error('The embedder left a text out.');
    const { whole, parts } = embedding;
    return { ...memory, vector: bytesOf([whole]), parts: parts.length > 1 ? bytesOf(parts) : null };
  });
}

const embedded = ({ id, workspace_id, workspace_slug, scope, version }: Memory, model: string): NewEvent => ({
  id: derivedId(`embedded ${version} ${model}`, id),
  name: 'memory.embedded',
  workspace: { id: workspace_id, slug: workspace_slug },
  actor: SYSTEM,
  targetId: id,
  data: { memory_id: id, scope, version, model },
});
