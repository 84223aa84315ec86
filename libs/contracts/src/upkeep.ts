import { z } from 'zod';
import { callerCall, LONG_DEADLINE_MS } from './call.js';
import { anyOf, Cursor, Id, pageOf, paging, SessionId, Slug, Subject, Time } from './fields.js';
import { ConflictKind, Memory } from './memories.js';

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

export const listConflicts = callerCall(
  'governance',
  'list-conflicts',
  z.strictObject({
    scope: anyOf(Slug),
    status: anyOf(ConflictStatus).describe('Default: `open`.'),
    ...paging,
  }),
  pageOf(Conflict),
);

export const resolveConflict = callerCall(
  'governance',
  'resolve-conflict',
  z.strictObject({ id: Id, keep: z.array(Id).max(2).describe('The sides to keep. The rest are hidden.') }),
  Conflict,
);

export const eraseSubject = callerCall(
  'governance',
  'erase-subject',
  z.strictObject({ subject: Subject }),
  z.object({ memories: z.int(), versions: z.int(), candidates: z.int(), sources: z.int() }),
  LONG_DEADLINE_MS,
);

export const retract = callerCall(
  'governance',
  'retract',
  z.strictObject({ key_id: Id.optional(), session_id: SessionId.optional() }),
  z.object({ hidden: z.int(), reverted: z.int(), rejected: z.int(), cancelled: z.int() }),
  LONG_DEADLINE_MS,
);

/** One page of an export. The gateway asks for page after page and streams the lines. */
export const exportPage = callerCall(
  'governance',
  'export-page',
  z.strictObject({ cursor: Cursor.optional() }),
  pageOf(z.string()),
);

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
export const importLines = callerCall(
  'governance',
  'import-lines',
  z.strictObject({ lines: z.array(z.strictObject({ number: z.int(), text: z.string() })).max(100) }),
  ImportReport,
  LONG_DEADLINE_MS,
);
