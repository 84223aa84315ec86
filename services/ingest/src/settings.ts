import { z } from 'zod';
import { openAiSettings, wholeNumberSetting } from '#platform';

export const ingestSettings = z.object({
  VOUCH_MAX_DOCUMENT_CHARS: wholeNumberSetting(50_000, 1).describe('The most new text in a document.'),
  VOUCH_MAX_TRANSCRIPT_CHARS: wholeNumberSetting(150_000, 1).describe(
    'The most new text in a transcript or session.',
  ),
  VOUCH_LLM_DAILY_TOKENS: openAiSettings.shape.VOUCH_LLM_DAILY_TOKENS,
});
