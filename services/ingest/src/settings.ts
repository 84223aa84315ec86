import { z } from 'zod';
import { openAiSettings, sourceLimitSettings } from '#platform';

export const ingestSettings = z.object({
  ...sourceLimitSettings.shape,
  VOUCH_LLM_DAILY_TOKENS: openAiSettings.shape.VOUCH_LLM_DAILY_TOKENS,
});
