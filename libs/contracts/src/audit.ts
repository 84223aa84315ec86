import { z } from 'zod';
import { LONG_DEADLINE_MS } from './call.js';
import { Actor } from './events.js';
import { anyOf, Id, label, Named, pageOf, paging, Time, TimeInput } from './fields.js';
import { defineOperation } from './operation.js';

export const AuditEntry = z
  .object({
    seq: z.int(),
    at: Time,
    action: z.string().describe('The name of the event, such as `memory.approved`.'),
    actor: Actor,
    target_id: Id.nullable(),
    details: z.record(z.string(), z.unknown()),
  })
  .meta({ id: 'AuditEntry' });
export type AuditEntry = z.infer<typeof AuditEntry>;

export const listAudit = defineOperation({
  service: 'audit',
  name: 'list-audit',
  route: 'GET /audit',
  tag: 'Upkeep',
  summary: 'Read the audit log',
  input: z.strictObject({
    target_id: anyOf(Id),
    actor_id: anyOf(Id),
    action: anyOf(label(100)),
    except_action: anyOf(label(100)).describe('Leaves out entries with these names.'),
    since: TimeInput.optional(),
    until: TimeInput.optional().describe('Entries before this time.'),
    order: z.enum(['oldest', 'newest']).default('oldest'),
    ...paging,
  }),
  output: pageOf(AuditEntry),
});

export const verifyAudit = defineOperation({
  service: 'audit',
  name: 'verify-audit',
  route: 'GET /audit/verify',
  tag: 'Upkeep',
  summary: "Verify the audit log's hash chain",
  input: z.strictObject({ head: label(200).optional().describe('The `head` of an earlier verification.') }),
  output: z.object({
    valid: z.boolean(),
    entries: z.int(),
    head: z.string().nullable(),
    first_invalid_seq: z.int().nullable(),
  }),
  deadlineMs: LONG_DEADLINE_MS,
});

export const Receipt = z
  .object({
    id: Id,
    at: Time,
    via: z.string().describe('The kind of recall, such as `search`, `context` or `brief`.'),
    person: Named,
    assistant: Named.nullable(),
    session_id: z.string().nullable(),
    version: z.int().describe('The version of the memory that was told.'),
  })
  .meta({ id: 'Receipt' });
export type Receipt = z.infer<typeof Receipt>;

export const listRecalls = defineOperation({
  service: 'audit',
  name: 'list-recalls',
  route: 'GET /memories/{id}/recalls',
  tag: 'Memories',
  summary: 'List who was told a memory',
  input: z.strictObject({ id: Id, ...paging }),
  output: pageOf(Receipt),
});
