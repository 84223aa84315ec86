import { openAiSettings, wholeNumberSetting } from '#platform';

export const extractionSettings = openAiSettings.extend({
  VOUCH_LLM_WINDOW: wholeNumberSetting(12_000, 1_000).describe(
    'Characters of a source in one request to the LLM.',
  ),
  VOUCH_LLM_TIMEOUT_SECONDS: wholeNumberSetting(180, 1, 3_600).describe(
    'How long the LLM may take over one window.',
  ),
});
