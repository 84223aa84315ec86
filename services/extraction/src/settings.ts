import { openAiSettings, wholeNumberSetting } from '#platform';

export const extractionSettings = openAiSettings
  .extend({
    VOUCH_LLM_WINDOW: wholeNumberSetting(12_000, 1_000).describe(
      'Characters of a source in one request to the LLM.',
    ),
    VOUCH_LLM_TIMEOUT_SECONDS: wholeNumberSetting(180, 1, 3_600).describe(
      'How long the LLM may take over one window.',
    ),
  })
  .refine((set) => !set.VOUCH_LLM_MODEL || set.OPENAI_API_KEY || set.OPENAI_BASE_URL, {
    path: ['VOUCH_LLM_MODEL'],
    error: 'needs OPENAI_API_KEY, or OPENAI_BASE_URL for a server of your own',
  });
