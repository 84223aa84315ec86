import { z } from 'zod';
import { LONG_DEADLINE_MS, openCall, type ServiceName } from './call.js';
import { ById, Id, Nothing, pageOf, paging, Slug, Time } from './fields.js';
import { defineOperation } from './operation.js';

export const Condition = z.object({
  state: z.enum(['up', 'degraded']).describe('`degraded`: a model that it needs is absent.'),
  pending: z.int().describe('Work outside the outbox, such as rebuilding an index.'),
  blocked: z.int(),
});
export type Condition = z.infer<typeof Condition>;

export const conditionOf = (service: ServiceName) =>
  openCall(service, 'condition', z.object({ workspace_id: Id }), Condition, 3000);

export const LlmProblem = z
  .object({
    code: z.enum(['bad_key', 'quota_exhausted', 'unknown_model', 'unavailable']),
    detail: z.string().describe('What is wrong and what to do about it.'),
  })
  .meta({ id: 'LlmProblem' });
export type LlmProblem = z.infer<typeof LlmProblem>;

const ExtractorKind = z.enum(['local', 'llm']);

const ExtractorState = z.object({
  extractor: ExtractorKind.nullable().describe(
    "What reads the workspace's sources now. Null while extraction does not answer.",
  ),
  llm: z
    .object({
      model: z.string(),
      problem: LlmProblem.nullable().describe('Stays until the LLM next answers.'),
    })
    .nullable()
    .describe("The configured LLM. With `extractor: local`, the workspace has spent the day's tokens."),
});

export const describeExtractor = openCall(
  'extraction',
  'describe-extractor',
  z.object({ workspace_id: Id }),
  ExtractorState,
  3000,
);

export const checkLlm = defineOperation({
  service: 'extraction',
  name: 'check-llm',
  route: 'POST /llm/check',
  readOnly: true,
  tag: 'Upkeep',
  summary: 'Try the LLM on one small source',
  description: "The source is built in, and nothing is proposed. Its tokens count as the workspace's.",
  input: Nothing,
  output: z.object({ ok: z.boolean(), detail: z.string().describe('What the LLM did, or what is wrong.') }),
  deadlineMs: LONG_DEADLINE_MS,
});

export const Status = z
  .object({
    idle: z.boolean().describe('No accepted work is still being extracted, indexed, checked or logged.'),
    pending: z.int(),
    blocked: z.int().describe('Work that waits for a person or an absent model.'),
    failed: z.int().describe('The dead letters among `blocked`.'),
    services: z.record(z.string(), z.enum(['up', 'degraded', 'down'])),
    ...ExtractorState.shape,
  })
  .meta({ id: 'Status' });
export type Status = z.infer<typeof Status>;

export const getStatus = defineOperation({
  service: 'governance',
  name: 'get-status',
  route: 'GET /status',
  tag: 'Upkeep',
  summary: "See whether the workspace's work is done",
  input: Nothing,
  output: Status,
});

export const DeadLetter = z
  .object({
    id: Id,
    workspace: Slug.nullable(),
    type: z.string(),
    target_id: Id.nullable(),
    service: z.string().describe('The service that gave up on it.'),
    reason: z.string(),
    replayable: z.boolean(),
    created_at: Time,
  })
  .meta({ id: 'DeadLetter' });
export type DeadLetter = z.infer<typeof DeadLetter>;

export const listDeadLetters = defineOperation({
  service: 'governance',
  name: 'list-dead-letters',
  auth: 'operator',
  route: 'GET /dead-letters',
  tag: 'Operator',
  summary: 'List the work that a service gave up on',
  input: z.strictObject(paging),
  output: pageOf(DeadLetter),
});

export const replayDeadLetter = defineOperation({
  service: 'governance',
  name: 'replay-dead-letter',
  auth: 'operator',
  route: 'POST /dead-letters/{id}/replay',
  tag: 'Operator',
  summary: 'Try a dead letter again',
  input: ById,
  output: z.object({ id: Id, status: z.literal('replayed') }),
});
