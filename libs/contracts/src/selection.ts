// Search and listing under a free condition, which mem0's filters need. They have no routes of their own.
import { z } from 'zod';
import { callerCall } from './call.js';
import { SessionId, Subject } from './fields.js';
import { Memory } from './memories.js';
import { search } from './search.js';

/** A SQL/JSON path predicate on the fields that `meets` lists. It can only narrow what the caller may read. */
const Condition = z.string().optional();

export const searchWhere = callerCall(
  'search',
  'search-where',
  search.input.extend({
    where: Condition,
    subject_alone: z.boolean().describe('Leaves out the memories that have no subject.'),
    min_score: z.number(),
  }),
  search.output,
);

/** Current memories of the scopes that a recall covers, newest first. */
export const listWhere = callerCall(
  'governance',
  'list-where',
  z.strictObject({
    where: Condition,
    subject: Subject.optional(),
    session_id: SessionId.optional(),
    with_expired: z.boolean().default(false),
    offset: z.int().min(0).default(0),
    limit: z.int().min(1).max(200),
  }),
  z.object({ items: z.array(Memory), count: z.int() }),
);
