import { z } from 'zod';
import { VouchError } from '#contracts';
import { type Env, PermanentFailure, proxiesFor } from '#platform';
import { meanDirection } from '../runners/unit-vector.js';
import { recallModelOf, type EmbeddingSettings } from '../settings.js';
import type { EmbedParts } from './text-embedder.js';

/** Far below OpenAI's limits, because compatible servers have lower ones. */
const PARTS_PER_REQUEST = 32;
const PATIENCE = {
  interactive: { timeout: 5000, maxRetries: 0 },
  background: { timeout: 30_000, maxRetries: 2 },
};
/** The endpoint works, but not for this input. */
const REFUSALS = [400, 413, 422];
/** Some servers answer so for one text: a filter that blocks it, or a model that fails on it. */
const UNCLEAR = [403, 500];

/** An outage, unless the endpoint embeds another text at that moment. */
class UnclearFailure extends VouchError {
  constructor(message: string) {
    super('unavailable', message);
  }
}

const Reply = z.object({
  data: z.array(z.object({ index: z.int().nullish(), embedding: z.array(z.number()).min(1) })),
});

export async function openAiEmbeddings(settings: EmbeddingSettings, env: Env): Promise<EmbedParts> {
  const [{ OpenAI, APIError }, undici] = await Promise.all([import('openai'), import('undici')]);
  const dispatcher = new undici.EnvHttpProxyAgent(proxiesFor(settings.OPENAI_BASE_URL ?? '', env));
  const client = new OpenAI({
    baseURL: settings.OPENAI_BASE_URL ?? null,
    // The client insists on a key, which a local server does not need.
    apiKey: settings.OPENAI_API_KEY ?? 'none',
    logLevel: 'off',
    fetch: ((url: string, init?: object) => undici.fetch(url, { ...init, dispatcher })) as typeof fetch,
  });
  const model = recallModelOf(settings);
  let dimensions: number | undefined;

  // The endpoint's own message is left out, because it may quote the input or the key.
  const explain = (error: unknown): Error => {
    const status = error instanceof APIError ? (error.status as number | undefined) : undefined;
    const message = `The embedding endpoint ${status ? `answered ${status}` : 'did not answer'}.`;
    if (status && REFUSALS.includes(status)) return new PermanentFailure(message);
    return status && UNCLEAR.includes(status)
      ? new UnclearFailure(message)
      : new VouchError('unavailable', message);
  };

  const embed: EmbedParts = async (parts, _role, priority) => {
    const vectors: Float32Array[] = [];
    for (let start = 0; start < parts.length; start += PARTS_PER_REQUEST) {
      // OpenAI refuses an empty string.
      const input = parts.slice(start, start + PARTS_PER_REQUEST).map((part) => part || ' ');
      const reply: unknown = await client.embeddings
        .create({ model, input, encoding_format: 'float' }, PATIENCE[priority])
        .catch((error: unknown) => Promise.reject(explain(error)));
      const results = Reply.safeParse(reply).data?.data ?? [];
      // Gemini leaves out an index of 0. Where no result has one, their order counts.
      const isNumbered = results.some(({ index }) => index);
      const made = new Map(
        results.map(({ index, embedding }, place) => [index ?? (isNumbered ? 0 : place), embedding]),
      );
      for (const index of input.keys()) {
        const embedding = made.get(index);
        dimensions ??= embedding?.length;
        if (!embedding || embedding.length !== dimensions) {
          throw new UnclearFailure(
            'The embedding endpoint did not give one vector of the usual size for each text.',
          );
        }
        vectors.push(meanDirection([Float32Array.from(embedding)]));
      }
    }
    return vectors;
  };

  return async (parts, role, priority) => {
    try {
      return await embed(parts, role, priority);
    } catch (error) {
      if (!(error instanceof UnclearFailure) || role === 'query') throw error;
      await embed(['Ready?'], role, 'interactive');
      return embed(parts, role, 'interactive').catch((again: unknown) => {
        throw again instanceof UnclearFailure ? new PermanentFailure(again.message) : again;
      });
    }
  };
}
