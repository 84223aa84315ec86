import { z } from 'zod';
import { wholeNumberSetting } from '#platform';

export const guardrailsSettings = z.object({
  VOUCH_MAX_NOTE_CHARS: wholeNumberSetting(10_000, 1).describe('The longest note, in characters.'),
  VOUCH_MAX_DOCUMENT_CHARS: wholeNumberSetting(50_000, 1).describe('The most new text in a document.'),
  VOUCH_MAX_TRANSCRIPT_CHARS: wholeNumberSetting(150_000, 1).describe(
    'The most new text in a transcript or session.',
  ),
});
