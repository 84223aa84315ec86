// The one definition of a memory. Requests, answers, rows, export lines and column lists are built from it.
import { z } from 'zod';
import { Role } from './access.js';
import {
  Flag,
  Id,
  MemoryType,
  MemoryTypeInput,
  Named,
  Sensitivity,
  Tags,
  Text,
  Time,
  TimeInput,
} from './fields.js';
import { Metadata, MetadataInput } from './metadata.js';

export const Tier = z.enum(['hot', 'warm', 'cold']);
export type Tier = z.infer<typeof Tier>;

export const Provenance = z
  .object({
    assistant: Named.nullable(),
    session_id: z.string().nullable(),
    source_id: Id.nullable(),
    candidate_id: Id.nullable(),
    approved_by: Named.nullable(),
  })
  .meta({ id: 'Provenance' });
export type Provenance = z.infer<typeof Provenance>;

/** What a memory says: the fields that its writer gives, and that a proposal holds until it is approved. */
export const Statement = z.object({
  content: z.string(),
  type: MemoryType,
  tags: z.array(z.string()),
  due_at: Time.nullable(),
  expires_at: Time.nullable().describe('From then on it is in no recall.'),
  metadata: Metadata.describe("The writer's own JSON object."),
});
export type Statement = WithDates<z.infer<typeof Statement>>;

export const StatementInput = z.strictObject({
  content: Text,
  type: MemoryTypeInput.optional(),
  tags: Tags.optional(),
  due_at: TimeInput.optional().describe("Default: the deadline in a commitment's wording."),
  expires_at: TimeInput.optional().describe('From then on it is in no recall.'),
  metadata: MetadataInput.optional(),
} satisfies Record<keyof Statement, z.ZodType>);

/** What stands for a field that was not given, and for one that is erased or withheld with the text. */
export const BLANK_STATEMENT: Omit<Statement, 'content' | 'type'> = {
  tags: [],
  due_at: null,
  expires_at: null,
  metadata: {},
};

/** What callers are shown of each version: the statement, and what Vouch records about it. */
export const ShownVersion = Statement.extend({
  summary: z.string(),
  sensitivity: Sensitivity,
  flags: z.array(Flag),
  tier: Tier,
  confidence: z.number(),
  is_current: z.boolean(),
  completed_at: Time.nullable(),
  author: Named,
  provenance: Provenance,
  occurred_at: Time,
  valid_until: Time.nullable().describe('When it stopped being true. Only a superseded memory has one.'),
  superseded_by: Id.nullable(),
  updated_at: Time,
  version: z.int(),
});

const Versioned = ShownVersion.extend({
  content_hash: z.string().describe('A keyed hash of the content, case and spacing aside.'),
  injection_cleared: z.boolean().describe('A person cleared the `injection` flag for this text.'),
  quick: z.boolean(),
  author_role: Role.describe("The author's role at the time of writing, which is their standing."),
});
export type Versioned = WithDates<z.infer<typeof Versioned>>;

export const STATEMENT_FIELDS = Statement.keyof().options;
export const SHOWN_FIELDS = ShownVersion.keyof().options;
export const VERSIONED_FIELDS = Versioned.keyof().options;

/** A field named `…_at` or `…_until` is a time: ISO 8601 on the wire, and a `Date` in a row. */
type Retimed<Fields, From, To> = {
  [Name in keyof Fields]: Name extends `${string}_${'at' | 'until'}`
    ? Exclude<Fields[Name], From> | To
    : Fields[Name];
};
export type WithDates<Fields> = Retimed<Fields, string, Date>;

// This and `pick` run for every memory of every answer, and plain loops take a fraction of `fromEntries`' time.
function mapTimes(fields: object, convert: (time: Date) => unknown): object {
  const mapped: Record<string, unknown> = { ...fields };
  for (const name of Object.keys(mapped)) {
    if (mapped[name] && (name.endsWith('_at') || name.endsWith('_until')))
      mapped[name] = convert(new Date(mapped[name] as string | Date));
  }
  return mapped;
}

export const withDates = <Fields extends object>(fields: Fields) =>
  mapTimes(fields, (time) => time) as WithDates<Fields>;

export const withIsoTimes = <Fields extends object>(fields: Fields) =>
  mapTimes(fields, (time) => time.toISOString()) as Retimed<Fields, Date, string>;

export function pick<Row, Field extends keyof Row>(row: Row, fields: readonly Field[]): Pick<Row, Field> {
  const picked = {} as Pick<Row, Field>;
  for (const field of fields) picked[field] = row[field];
  return picked;
}
