import { z } from 'zod';
import { httpUrlSetting, wholeNumberSetting } from '#platform';

const error = 'must be a number from 0 to 1';

export const searchSettings = z.object({
  QDRANT_URL: httpUrlSetting()
    .optional()
    .describe('A Qdrant server. Unset, the index is kept in memory, and search must run as one replica.'),
  QDRANT_API_KEY: z.string().optional().describe("That server's key."),
  VOUCH_MIN_SIMILARITY: z.coerce
    .number({ error })
    .min(0, { error })
    .max(1, { error })
    .optional()
    .describe('One cosine from which a memory matches by meaning, in place of the calibrated floors.'),
  VOUCH_RECALLS_AT_ONCE: wholeNumberSetting(32, 1).describe(
    'Queries that a search replica works on at once. Others wait their turn.',
  ),
  VOUCH_RERANK_POOL: wholeNumberSetting(24, 0, 100).describe(
    'The most matches that are reranked for a query; 0 turns reranking off.',
  ),
});
