// What a model is shown of each answer: the REST shape, without the fields that it has no use for.
import { z } from 'zod';
import { Brief, Candidate, getContext, Me, Memory, Problem, Scope, search, Source } from '#contracts';

export const ShortMemory = Memory.pick({
  id: true,
  content: true,
  type: true,
  tags: true,
  scope: true,
  subject: true,
  sensitivity: true,
  conflicts: true,
  completed_at: true,
  occurred_at: true,
  valid_until: true,
  supersedes: true,
  superseded_by: true,
  due_at: true,
  expires_at: true,
  metadata: true,
  version: true,
});

const ShortCandidate = Candidate.pick({
  id: true,
  status: true,
  action: true,
  content: true,
  type: true,
  scope: true,
  subject: true,
  session_id: true,
  due_at: true,
  expires_at: true,
  replaces: true,
  memory_id: true,
  review_url: true,
});

export const Outcome = z.object({
  status: z.string().describe('`pending_review` means that nothing changes until a person approves it.'),
  memory: ShortMemory.optional(),
  candidate: ShortCandidate.optional(),
  matches: z.array(ShortMemory).optional(),
  notice: z.string().optional().describe('Pass this on to the user.'),
});

export const Outcomes = z.object({
  items: z
    .array(
      z.union([Outcome.pick({ status: true, candidate: true }), Problem.pick({ code: true, detail: true })]),
    )
    .describe('One answer or problem for each item, in order.'),
});

export const Candidates = z.object({ items: z.array(ShortCandidate), next_cursor: z.string().nullable() });

export const Found = search.output.extend({
  items: z.array(z.object({ memory: ShortMemory, score: z.number() })),
});

export const Context = getContext.output.extend({
  items: z.array(
    getContext.output.shape.items.element.extend({
      memory: Memory.pick({ id: true, type: true, scope: true }),
    }),
  ),
});

export const ShortBrief = Brief.omit({ sections: true });

export const Sources = z.object({
  items: z.array(
    Source.pick({
      id: true,
      status: true,
      scope: true,
      speakers: true,
      message_count: true,
      new_chunks: true,
    }),
  ),
});

export const Clients = z.object({
  active_client: Me.shape.active_client,
  clients: z.array(Scope.pick({ slug: true, name: true, access: true })),
});
