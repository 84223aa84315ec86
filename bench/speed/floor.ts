import { decodeVector } from '#contracts';
import type { Embedder } from '../../services/embedding/src/runners/index.js';
import { EmbeddedStore } from '../../services/search/src/dense/embedded-index.js';
import type { Vouch } from '../../testing/index.js';
import { LIMIT, type Side } from './sides.js';

/** What every other side is given: the vectors that Vouch made, and its model for the queries. */
export interface Corpus {
  /** By the text of the note. */
  vectors: Map<string, Float32Array>;
  dimensions: number;
  embed: (text: string) => Promise<Float32Array>;
}

export async function corpusOf(vouch: Vouch, scope: string, embedder: Embedder): Promise<Corpus> {
  const rows = await vouch.sql<{ content: string; vector: Buffer }>(
    `select content, vector from governance.published_memories memory
     join embedding.published_vectors on memory_id = memory.id where scope = $1 and subject is null order by memory.seq`,
    [scope],
  );
  const embed = async (text: string) => (await embedder.embed([text], 'query'))[0] ?? new Float32Array();
  const vectors = new Map(rows.map(({ content, vector }) => [content, decodeVector(vector)]));
  return { vectors, dimensions: (await embed('Ready?')).length, embed };
}

/** The least that a search by meaning can do: embed the query and scan Vouch's own index, in this process. */
export async function floorSide({ vectors, dimensions, embed }: Corpus): Promise<Side> {
  const index = await new EmbeddedStore().open({ model: '', dimensions });
  const place = { workspaceId: '', scopeId: '', subjectKey: '', sensitivity: 'open', type: 'fact' } as const;
  await index.upsert(
    [...vectors].map(([id, vector]) => ({
      ...place,
      id,
      stamp: 0,
      tagKeys: [],
      occurredAt: 0,
      vectors: [vector],
    })),
  );
  const filter = { workspaceId: '', scopeIds: [''], subjectKeys: [''], sensitivities: [place.sensitivity] };
  return {
    name: 'Floor: embed and one look-up',
    search: async (question) =>
      (await index.nearest(await embed(question), filter, LIMIT)).map(({ id }) => id),
  };
}
