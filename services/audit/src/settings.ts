import { z } from 'zod';
import { wholeNumberSetting } from '#platform';

export const auditSettings = z.object({
  VOUCH_RECEIPT_DAYS: wholeNumberSetting(90, 1, 36_500).describe('How long the receipt of a recall is kept.'),
});
