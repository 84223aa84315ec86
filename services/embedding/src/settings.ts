import { hash } from 'node:crypto';
import { z } from 'zod';
import { httpUrlSetting, openAiSettings } from '#platform';
import { READING_MODEL } from './store/built-in-models.js';

export const embeddingSettings = openAiSettings
  .pick({ OPENAI_BASE_URL: true, OPENAI_API_KEY: true })
  .extend({
    VOUCH_EMBEDDING_PROVIDER: z
      .enum(['local', 'openai'], { error: 'must be local or openai' })
      .default('local')
      .describe('Who embeds memories and queries: `local` or `openai`.'),
    VOUCH_EMBEDDING_MODEL: z
      .string()
      .optional()
      .describe("A hub name or a folder, or the provider's name for the model."),
    VOUCH_MODEL_DIR: z
      .string()
      .optional()
      .describe('Where models are kept, in place of `~/.cache/vouch/models`.'),
    HF_ENDPOINT: httpUrlSetting()
      .optional()
      .describe('A mirror to fetch models from, in place of Hugging Face.'),
  })
  .refine((set) => set.VOUCH_EMBEDDING_PROVIDER === 'local' || set.OPENAI_API_KEY || set.OPENAI_BASE_URL, {
    path: ['VOUCH_EMBEDDING_PROVIDER'],
    error: 'openai needs OPENAI_API_KEY or OPENAI_BASE_URL',
  });
export type EmbeddingSettings = z.output<typeof embeddingSettings>;

const DEFAULT_MODELS = { local: READING_MODEL, openai: 'text-embedding-3-small' };

export const recallModelOf = (settings: EmbeddingSettings): string =>
  settings.VOUCH_EMBEDDING_MODEL ?? DEFAULT_MODELS[settings.VOUCH_EMBEDDING_PROVIDER];

/** What a replica with other settings needs to load a model. */
export interface ModelSource {
  name: string;
  /** For a remote model, a digest of its address. A key is sent only to the address that it was set with. */
  endpoint?: string;
}

export const endpointOf = (settings: EmbeddingSettings): string =>
  hash('sha256', settings.OPENAI_BASE_URL ?? '');

export const sourceOf = (settings: EmbeddingSettings): ModelSource => ({
  name: recallModelOf(settings),
  ...(settings.VOUCH_EMBEDDING_PROVIDER === 'openai' && { endpoint: endpointOf(settings) }),
});
