import type { QdrantClient, Schemas } from '@qdrant/js-client-rest';
import { VouchError } from '#contracts';
import { PermanentFailure } from '#platform';
import { collectionName, collectionPrefix } from './collection-names.js';
import { qdrantClient } from './qdrant-client.js';
import type { Hit, IndexEntry, IndexFilter, IndexStore, VectorIndex, VectorSpace } from './vector-index.js';

const TIMEOUT_MS = 5000;
const ID_PAGE = 1000;
/** At about 20 bytes a number in JSON, this stays well under Qdrant's 32 MB a request. */
const NUMBERS_PER_UPSERT = 400_000;

const PAYLOAD_INDEXES: Record<string, Schemas['PayloadFieldSchema']> = {
  workspace_id: { type: 'keyword', is_tenant: true },
  scope_id: 'keyword',
  subject_key: 'keyword',
  sensitivity: 'keyword',
  type: 'keyword',
  tag_keys: 'keyword',
  occurred_at: { type: 'integer', lookup: false, range: true },
};

/** Spelled out, because an empty keyword is easily mistaken for a missing one. */
const subjectKeyword = (key: string): string => key || 'none';

const toPoint = (entry: IndexEntry): Schemas['PointStruct'] => ({
  id: entry.id,
  vector: entry.vectors.map((vector) => [...vector]),
  payload: {
    workspace_id: entry.workspaceId,
    scope_id: entry.scopeId,
    subject_key: subjectKeyword(entry.subjectKey),
    sensitivity: entry.sensitivity,
    type: entry.type,
    tag_keys: entry.tagKeys,
    occurred_at: entry.occurredAt,
    stamp: entry.stamp,
  },
});

function toFilter({ since, until, ...filter }: IndexFilter): Schemas['Filter'] {
  const lists = {
    scope_id: filter.scopeIds,
    subject_key: filter.subjectKeys.map(subjectKeyword),
    sensitivity: filter.sensitivities,
    type: filter.types,
    tag_keys: filter.tagKeys,
  };
  return {
    must: [
      { key: 'workspace_id', match: { value: filter.workspaceId } },
      ...Object.entries(lists).flatMap(([key, values]) =>
        values ? { key, match: { any: [...values] } } : [],
      ),
      ...((since ?? until) === undefined ? [] : [{ key: 'occurred_at', range: { gte: since, lte: until } }]),
    ],
  };
}

const unavailable = (reason: string, cause?: unknown) =>
  new VouchError('unavailable', `Qdrant ${reason}. Check QDRANT_URL and QDRANT_API_KEY.`, { cause });

/** Qdrant works, but will never take this request. Any other failure is an outage, which is waited out. */
const REFUSALS = [400, 413, 422];

const answered = <Result>(request: Promise<Result>): Promise<Result> =>
  request.catch((cause: unknown) => {
    const status = cause instanceof Error && 'status' in cause ? Number(cause.status) : undefined;
    if (status && REFUSALS.includes(status)) {
      throw new PermanentFailure(`Qdrant refused the request with ${status}. Its log says why.`, { cause });
    }
    throw unavailable(status ? `answered ${status}` : 'did not answer', cause);
  });

/** Qdrant answers `acknowledged` or `wait_timeout` for a change that it has not applied yet. */
async function applied(change: Promise<Schemas['UpdateResult']>): Promise<void> {
  const { status } = await answered(change);
  if (status !== 'completed') throw unavailable(`answered ${status}`);
}

class QdrantIndex implements VectorIndex {
  constructor(
    private readonly client: QdrantClient,
    private readonly collection: string,
  ) {}

  async upsert(entries: readonly IndexEntry[]): Promise<void> {
    const sizes = entries.map(({ vectors }) => vectors.length * (vectors[0]?.length ?? 0));
    const step = Math.ceil(NUMBERS_PER_UPSERT / Math.max(1, ...sizes));
    for (let start = 0; start < entries.length; start += step) {
      const points = entries.slice(start, start + step).map(toPoint);
      await applied(this.client.upsert(this.collection, { wait: true, points }));
    }
  }

  async remove(ids: readonly string[]): Promise<void> {
    if (ids.length === 0) return;
    await applied(this.client.delete(this.collection, { wait: true, points: [...ids] }));
  }

  async nearest(vector: Float32Array, filter: IndexFilter, limit: number): Promise<Hit[]> {
    const request = { query: [[...vector]], filter: toFilter(filter), limit };
    const { points } = await answered(this.client.query(this.collection, request));
    return points.map(({ id, score }) => ({ id: String(id), similarity: score }));
  }

  async stampsOf(ids: readonly string[]): Promise<Map<string, number>> {
    const points = await answered(
      this.client.retrieve(this.collection, { ids: [...ids], with_payload: ['stamp'] }),
    );
    return new Map(points.map(({ id, payload }) => [String(id), Number(payload?.stamp)]));
  }

  async *ids(): AsyncIterable<string[]> {
    let offset: Schemas['ScrollResult']['next_page_offset'];
    do {
      const page = await answered(
        this.client.scroll(this.collection, { limit: ID_PAGE, offset, with_payload: false }),
      );
      yield page.points.map(({ id }) => String(id));
      offset = page.next_page_offset;
    } while (offset != null);
  }
}

export interface QdrantSettings {
  url: string;
  apiKey: string | undefined;
  installation: string;
}

export class QdrantStore implements IndexStore {
  private readonly client: QdrantClient;
  private readonly installation: string;

  constructor({ url, apiKey, installation }: QdrantSettings) {
    const { origin, pathname } = new URL(url);
    // The client would drop a path, and put 6333 in place of the port that the scheme implies.
    const address = { url: origin, port: null, prefix: pathname.replace(/\/$/, '') };
    const headers = {
      // Qdrant sends a compressed answer in pieces, and the last waits 40 ms for a TCP acknowledgement.
      'accept-encoding': 'identity',
      // Given as `apiKey`, the client would print a warning that is not JSON.
      'api-key': apiKey,
    };
    this.client = qdrantClient({ ...address, headers, timeout: TIMEOUT_MS });
    this.installation = installation;
  }

  async open(space: VectorSpace): Promise<VectorIndex> {
    const name = collectionName(this.installation, space);
    if (!(await this.collections()).includes(name)) await this.create(name, space.dimensions);
    // Asked for at every start, in case the process that made the collection died before this step.
    for (const [field_name, field_schema] of Object.entries(PAYLOAD_INDEXES)) {
      await applied(this.client.createPayloadIndex(name, { wait: true, field_name, field_schema }));
    }
    return new QdrantIndex(this.client, name);
  }

  async keepOnly(spaces: readonly VectorSpace[]): Promise<void> {
    const kept = spaces.map((space) => collectionName(this.installation, space));
    for (const name of await this.collections()) {
      if (!kept.includes(name)) await answered(this.client.deleteCollection(name));
    }
  }

  private async create(name: string, size: number): Promise<void> {
    try {
      const vectors = { size, distance: 'Cosine', multivector_config: { comparator: 'max_sim' } } as const;
      await answered(this.client.createCollection(name, { vectors }));
    } catch (error) {
      const madeByAnotherReplica = (await this.collections()).includes(name);
      if (!madeByAnotherReplica) throw error;
    }
  }

  private async collections(): Promise<string[]> {
    const { collections } = await answered(this.client.getCollections());
    return collections
      .map(({ name }) => name)
      .filter((name) => name.startsWith(collectionPrefix(this.installation)));
  }
}
