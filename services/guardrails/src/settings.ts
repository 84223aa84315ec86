import { z } from 'zod';
import { sourceLimitSettings, wholeNumberSetting } from '#platform';

export const guardrailsSettings = z.object({
  VOUCH_MAX_NOTE_CHARS: wholeNumberSetting(10_000, 1).describe('The longest note, in characters.'),
  ...sourceLimitSettings.shape,
});
