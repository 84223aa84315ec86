import { z } from 'zod';
import {
  Email,
  Flag,
  Id,
  label,
  MemoryChange,
  MemoryTypeInput,
  MOST_TAGS_GATHERED,
  Role,
  ScopeKind,
  Sensitivity,
  SessionId,
  Slug,
  StatementInput,
  Subject,
  Tag,
  Text,
  Tier,
  TimeInput,
  type Versioned,
} from '#contracts';

export const EXPORT_FORMAT = 1;

const Named = z.strictObject({ id: Id, name: label(254) });

/** Only `content` is required, so that a file written by hand or by another system imports too. */
const version = {
  ...StatementInput.shape,
  summary: Text.max(2000).optional(),
  type: MemoryTypeInput.default('fact'),
  tags: z.array(Tag).max(MOST_TAGS_GATHERED).default([]),
  sensitivity: Sensitivity.optional(),
  flags: z.array(Flag).default([]),
  injection_cleared: z.boolean().default(false),
  tier: Tier.default('warm'),
  confidence: z.number().min(0).max(1).default(1),
  quick: z.boolean().default(false),
  is_current: z.boolean().default(true),
  completed_at: TimeInput.nullish(),
  due_at: TimeInput.nullish(),
  expires_at: TimeInput.nullish(),
  valid_until: TimeInput.nullish(),
  superseded_by: Id.nullish(),
  author: Named.optional(),
  author_role: Role.optional(),
  provenance: z
    .strictObject({
      assistant: Named.nullable().default(null),
      session_id: SessionId.nullable().default(null),
      source_id: Id.nullable().default(null),
      candidate_id: Id.nullable().default(null),
      approved_by: Named.nullable().default(null),
    })
    .prefault({}),
  occurred_at: TimeInput.optional(),
  updated_at: TimeInput.optional(),
  version: z.int().optional(),
  change: MemoryChange.optional(),
  changed_by: Named.optional(),
} satisfies Record<Exclude<keyof Versioned, 'content_hash'> | 'change' | 'changed_by', z.ZodType>;

export const ExportedVersion = z.strictObject(version);
export type ExportedVersion = z.output<typeof ExportedVersion>;

const format = z
  .literal(EXPORT_FORMAT, `must be ${EXPORT_FORMAT}: this file is from a later Vouch`)
  .default(EXPORT_FORMAT);

/** The number of a line's oldest version. */
const FirstVersion = z.int().min(1).max(1_000_000_000);

/** One line: a memory as it stands, and in `history` its earlier versions, oldest first. */
export const ExportLine = z.strictObject({
  format,
  first_version: FirstVersion.default(1),
  id: Id.optional(),
  scope: Slug.optional(),
  scope_name: label(254).optional(),
  scope_kind: ScopeKind.optional(),
  scope_person_email: Email.nullish(),
  subject: Subject.nullish(),
  created_at: TimeInput.optional(),
  ...version,
  history: z.array(ExportedVersion).default([]),
  // Present in a memory copied from the API. Conflicts are found again, and links follow from `superseded_by`.
  supersedes: z.array(Id).optional(),
  conflicts: z.array(z.unknown()).optional(),
});
export type ExportLine = z.output<typeof ExportLine>;

/** Older versions that did not fit on their memory's line. They follow it, so a cut-off file revives no old text. */
export const HistoryLine = z.strictObject({
  format,
  history_of: Id,
  first_version: FirstVersion,
  history: z.array(ExportedVersion),
});
export type HistoryLine = z.output<typeof HistoryLine>;
