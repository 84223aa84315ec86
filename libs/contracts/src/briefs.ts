import { z } from 'zod';
import { Slug, Subject, Withheld } from './fields.js';
import { Memory } from './memories.js';
import { defineOperation } from './operation.js';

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
    withheld: Withheld.describe(
      'How many memories were left out: those that try to instruct an agent, and `outranked`.',
    ),
    outranked: z.int().describe('How many a handoff left out because they trail in an open conflict.'),
  })
  .meta({ id: 'Brief' });
export type Brief = z.infer<typeof Brief>;

const BriefRequest = z.strictObject({ slug: Slug, subject: Subject.optional() });

export const getBrief = defineOperation({
  service: 'governance',
  name: 'get-brief',
  route: 'GET /scopes/{slug}/brief',
  tag: 'Recall',
  summary: 'Get a meeting brief',
  input: BriefRequest,
  output: Brief,
});

export const getHandoff = defineOperation({
  service: 'governance',
  name: 'get-handoff',
  route: 'GET /scopes/{slug}/handoff',
  tag: 'Recall',
  summary: 'Get the client-safe package of a scope',
  input: BriefRequest,
  output: Brief,
});

export const getCampaignHistory = defineOperation({
  service: 'governance',
  name: 'get-campaign-history',
  route: 'GET /scopes/{slug}/campaign-history',
  tag: 'Recall',
  summary: "Get a scope's outcomes in time order",
  input: BriefRequest,
  output: Brief,
});
