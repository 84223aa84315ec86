import { z } from 'zod';
import { LONG_DEADLINE_MS } from './call.js';
import { anyOf, Cursor, Id, pageOf, paging, SessionId, Slug, Subject, Time } from './fields.js';
import { ConflictKind, Memory } from './memories.js';
import { defineOperation } from './operation.js';

export const ConflictStatus = z.enum(['open', 'resolved']);

export const Conflict = z
  .object({
    id: Id,
    kind: ConflictKind,
    status: ConflictStatus,
    scope: Slug,
    memory_ids: z.array(Id),
    leading_memory_id: Id,
    memories: z.array(Memory).describe('Both sides, the leading one first.'),
    created_at: Time,
  })
  .meta({ id: 'Conflict' });
export type Conflict = z.infer<typeof Conflict>;

export const listConflicts = defineOperation({
  service: 'governance',
  name: 'list-conflicts',
  route: 'GET /conflicts',
  tag: 'Upkeep',
  summary: 'List contradictions and duplicates',
  input: z.strictObject({
    scope: anyOf(Slug),
    status: anyOf(ConflictStatus).describe('Default: `open`.'),
    ...paging,
  }),
  output: pageOf(Conflict),
});

export const resolveConflict = defineOperation({
  service: 'governance',
  name: 'resolve-conflict',
  route: 'POST /conflicts/{id}/resolve',
  tag: 'Upkeep',
  summary: 'Settle a conflict',
  input: z.strictObject({
    id: Id,
    keep: z.array(Id).max(2).describe('The sides to keep. The rest are hidden.'),
  }),
  example: { keep: ['0195f3a2-7c1e-7d40-9b55-3f6a1c2d8e01'] },
  output: Conflict,
});

export const eraseSubject = defineOperation({
  service: 'governance',
  name: 'erase-subject',
  route: 'POST /erasures',
  tag: 'Upkeep',
  summary: 'Erase everything about an end user',
  description:
    'For the owner, or for a key with `may_erase_subjects` within the scopes that it writes. It cannot be undone.',
  input: z.strictObject({ subject: Subject }),
  example: { subject: 'customer-1042' },
  output: z.object({ memories: z.int(), versions: z.int(), candidates: z.int(), sources: z.int() }),
  deadlineMs: LONG_DEADLINE_MS,
});

export const retract = defineOperation({
  service: 'governance',
  name: 'retract',
  route: 'POST /retractions',
  tag: 'Upkeep',
  summary: 'Retract all that came from one key or one session',
  description:
    'For the owner. Give a key, a session or both. A session alone is refused if several keys or people have used its id.',
  input: z.strictObject({
    key_id: Id.optional(),
    session_id: SessionId.optional(),
    person_id: Id.optional().describe('With `session_id`: the session that this person sent without a key.'),
  }),
  example: { session_id: 'chat-4711' },
  output: z.object({ hidden: z.int(), reverted: z.int(), rejected: z.int(), cancelled: z.int() }),
  deadlineMs: LONG_DEADLINE_MS,
});

/** One page of an export. The gateway asks for page after page and streams the lines. */
export const exportPage = defineOperation({
  service: 'governance',
  name: 'export-page',
  id: 'exportMemories',
  route: 'GET /export',
  produces: 'application/x-ndjson',
  tag: 'Transfer',
  summary: "Export the workspace's memories",
  description:
    'For the owner. If the export fails part way the connection is broken off, so a transfer that ends cleanly is whole.',
  input: z.strictObject({
    subject: Subject.optional().describe('Only the memories about this end user.'),
    cursor: Cursor.optional(),
  }),
  output: pageOf(z.string()),
  statuses: { 200: 'JSON Lines: the memories with their history and provenance.' },
});

export const ImportReport = z
  .object({
    imported: z.int(),
    skipped: z.int().describe('Lines whose memory the workspace already has.'),
    failed: z.int(),
    errors: z.array(z.object({ line: z.int(), code: z.string(), detail: z.string() })),
  })
  .meta({ id: 'ImportReport' });
export type ImportReport = z.infer<typeof ImportReport>;

/** One batch of an import. The gateway splits the stream into lines and adds up the reports. */
export const importLines = defineOperation({
  service: 'governance',
  name: 'import-lines',
  id: 'importMemories',
  route: 'POST /import',
  body: 'stream',
  tag: 'Transfer',
  summary: 'Import memories from an export',
  description:
    'For the owner. The file may be of any size. A bad line is reported by its number (the first 1000 of them) and the good ones are kept.',
  input: z.strictObject({ lines: z.array(z.strictObject({ number: z.int(), text: z.string() })).max(100) }),
  output: ImportReport,
  deadlineMs: LONG_DEADLINE_MS,
});
