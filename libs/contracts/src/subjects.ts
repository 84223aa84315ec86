import { z } from 'zod';
import { anyOf, label, pageOf, paging, Slug } from './fields.js';
import { defineOperation } from './operation.js';

export const listSubjects = defineOperation({
  service: 'governance',
  name: 'list-subjects',
  route: 'GET /subjects',
  tag: 'Memories',
  summary: 'List the end users that memories are about',
  description: 'In the order of their ids. Only memories that the caller may read count.',
  input: z.strictObject({
    scope: anyOf(Slug),
    query: label(200).optional().describe('A part of the id, in any case.'),
    ...paging,
  }),
  output: pageOf(
    z.object({
      subject: z.string(),
      memories: z.int().describe('The current ones: 0 when all are hidden or superseded.'),
    }),
  ),
});
