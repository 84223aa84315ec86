import { z } from 'zod';
import { callerCall } from './call.js';
import { Slug, Subject, Withheld } from './fields.js';
import { Memory } from './memories.js';

export const Brief = z
  .object({
    scope: Slug,
    markdown: z.string(),
    sections: z.array(
      z.object({
        key: z.string(),
        title: z.string(),
        items: z.array(Memory),
        more: z.int().describe('How many older memories of this section were left out.'),
      }),
    ),
    withheld: Withheld,
  })
  .meta({ id: 'Brief' });
export type Brief = z.infer<typeof Brief>;

const BriefRequest = z.strictObject({ slug: Slug, subject: Subject.optional() });

export const getBrief = callerCall('governance', 'get-brief', BriefRequest, Brief);
export const getHandoff = callerCall('governance', 'get-handoff', BriefRequest, Brief);
export const getCampaignHistory = callerCall('governance', 'get-campaign-history', BriefRequest, Brief);
