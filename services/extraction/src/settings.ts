import { z } from 'zod';
import { httpUrlSetting, openAiSettings, wholeNumberSetting } from '#platform';

export const extractionSettings = openAiSettings
  .extend({
    VOUCH_LLM_BASE_URL: httpUrlSetting()
      .optional()
      .describe("The LLM's own endpoint, in place of `OPENAI_BASE_URL`."),
    VOUCH_LLM_API_KEY: z.string().optional().describe("The LLM's own key, in place of `OPENAI_API_KEY`."),
    VOUCH_LLM_MAX_OUTPUT_TOKENS: wholeNumberSetting(8_192, 1).describe(
      'The most tokens in one reply, reasoning included.',
    ),
    // With the instructions and a reply, the default fits the 4,096 tokens that Ollama starts with.
    VOUCH_LLM_WINDOW: wholeNumberSetting(6_000, 1_000).describe(
      'Characters of a source in one request to the LLM.',
    ),
    VOUCH_LLM_TIMEOUT_SECONDS: wholeNumberSetting(180, 1, 3_600).describe(
      'How long the LLM may take over one window.',
    ),
  })
  .refine(
    (set) =>
      !set.VOUCH_LLM_MODEL ||
      set.VOUCH_LLM_BASE_URL ||
      set.VOUCH_LLM_API_KEY ||
      set.OPENAI_API_KEY ||
      set.OPENAI_BASE_URL,
    {
      path: ['VOUCH_LLM_MODEL'],
      error:
        'needs VOUCH_LLM_BASE_URL or OPENAI_BASE_URL, or for OpenAI itself VOUCH_LLM_API_KEY or OPENAI_API_KEY',
    },
  );

export type ExtractionSettings = z.output<typeof extractionSettings>;
