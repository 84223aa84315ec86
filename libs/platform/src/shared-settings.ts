// Settings that more than one service reads, so that their defaults and meanings cannot drift apart.
import { z } from 'zod';
import { httpUrlSetting, wholeNumberSetting } from './settings.js';

export const companySignInSettings = z.object({
  VOUCH_OIDC_ISSUER: httpUrlSetting()
    .optional()
    .describe("The company's OpenID provider. When set, passwords are off."),
});

export const sourceLimitSettings = z.object({
  VOUCH_MAX_DOCUMENT_CHARS: wholeNumberSetting(50_000, 1).describe('The most new text in a document.'),
  VOUCH_MAX_TRANSCRIPT_CHARS: wholeNumberSetting(150_000, 1).describe(
    'The most new text in a transcript or session.',
  ),
});
