import { z } from 'zod';
import type { StoredModel } from '../store/model-store.js';
import { readJson } from '../store/read-json.js';
import { Encoder } from './encoder.js';
import { meanDirection } from './unit-vector.js';

export type Role = 'query' | 'passage';

interface Usage {
  pooling: 'first' | 'mean';
  prefixes: Record<Role, string>;
}

const Pooling = z.object({ pooling_mode_cls_token: z.boolean() });
const Prompts = z.object({ prompts: z.record(z.string(), z.string()) });

/** What a model's own files say about its use. Builds that leave those out are known by their family's name. */
async function usageOf({ id, folder }: StoredModel): Promise<Usage> {
  const isE5 = /\be5\b/i.test(id);
  const isBge = /\bbge\b/i.test(id);
  const pooling = Pooling.safeParse(await readJson(folder, '1_Pooling/config.json')).data;
  const prompts = Prompts.safeParse(await readJson(folder, 'config_sentence_transformers.json')).data
    ?.prompts;
  return {
    pooling: (pooling?.pooling_mode_cls_token ?? isBge) ? 'first' : 'mean',
    prefixes: {
      query: prompts?.query || (isE5 ? 'query: ' : ''),
      passage: prompts?.passage || prompts?.document || (isE5 ? 'passage: ' : ''),
    },
  };
}

/** Turns texts into unit vectors. It reads a text's first 512 tokens. */
export class Embedder {
  private constructor(
    private readonly encoder: Encoder,
    private readonly usage: Usage,
  ) {}

  static async load(model: StoredModel): Promise<Embedder> {
    return new Embedder(await Encoder.load(model, 'AutoModel'), await usageOf(model));
  }

  async embed(texts: string[], role: Role): Promise<Float32Array[]> {
    const vectors: Float32Array[] = [];
    for (const text of texts) {
      const { values, width } = await this.encoder.read(
        'last_hidden_state',
        this.usage.prefixes[role] + text,
      );
      const length = this.usage.pooling === 'first' ? 1 : values.length / width;
      vectors.push(
        meanDirection(Array.from({ length }, (_, at) => values.subarray(at * width, (at + 1) * width))),
      );
    }
    return vectors;
  }
}
