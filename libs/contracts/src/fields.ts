import { z } from 'zod';

export const Id = z.guid({ error: 'must be a UUID' }).toLowerCase();

/** Prose. Its length and readability are for guardrails to judge, so that refusals are logged. */
export const Text = z.string().overwrite((text) => text.toWellFormed());

/** A short single line, such as a name or an outside id. */
export const label = (longest: number) =>
  Text.trim()
    .min(1, 'must not be empty')
    .max(longest, `must be at most ${longest} characters`)
    // eslint-disable-next-line no-control-regex -- it refuses them
    .regex(/^[^\u0000-\u001f\u007f-\u009f]*$/, 'must not contain control characters');

export const Slug = z
  .string()
  .regex(/^[a-z0-9][a-z0-9_-]{0,62}$/, 'must be 1 to 63 lower-case letters, digits, hyphens or underscores');

export const TrustedFor = z.enum(['everything', 'subjects']);
export type TrustedFor = z.infer<typeof TrustedFor>;

export const Subject = label(200).describe('The id of the end user that this is about.');
export const SessionId = label(200).describe("The agent's own id for the conversation.");
export const Tag = label(64);
export const Tags = z.array(Tag).max(32);
/** Repeats and merges unite tags, so a memory can hold more than one request may send. */
export const MOST_TAGS_GATHERED = 10_000;

export const Query = Text.max(10_000, 'must be at most 10,000 characters').overwrite((text) =>
  text.replaceAll('\0', ' ').trim(),
);

/** A time in an answer. */
export const Time = z.iso.datetime();

const IsoTime = z.union([z.iso.datetime({ offset: true, local: true }), z.iso.date()], {
  error: ({ input }) =>
    typeof input === 'string' && /T[\d:.]+ \d\d:\d\d$/.test(input)
      ? 'has a space before its offset; in a URL, write + as %2B'
      : 'must be an ISO 8601 time, such as 2026-03-01T09:30:00Z',
});

function inUtc(time: string): string {
  const date = new Date(/T[\d:.]+$/.test(time) ? `${time}Z` : time);
  return Number.isNaN(date.getTime()) ? time : date.toISOString();
}

const timeInput = (normalise: (time: string) => string) =>
  IsoTime.overwrite(normalise).refine(
    (time) => /^(?!0000)\d{4}-/.test(inUtc(time)),
    'must be in the years 1 to 9999',
  );

/** A time in a request. One without an offset, or a bare date, is read as UTC. */
export const TimeInput = timeInput(inUtc);

/** When something was said. Its offset is kept, because that decides which day "tomorrow" is. */
export const SpokenTimeInput = timeInput((time) => (/[+-]\d\d:\d\d$/.test(time) ? time : inUtc(time)));

export const Sensitivity = z.enum(['open', 'sensitive', 'internal']);
export type Sensitivity = z.infer<typeof Sensitivity>;

export const Flag = z.enum(['pii', 'secret', 'confidential', 'injection']);
export type Flag = z.infer<typeof Flag>;

export const MemoryType = z.enum([
  'decision',
  'fact',
  'preference',
  'commitment',
  'stakeholder',
  'campaign_outcome',
  'question',
  'customer_feedback',
  'process',
  'lesson',
  'correction',
]);
export type MemoryType = z.infer<typeof MemoryType>;

export const MemoryTypeInput = z
  .enum([...MemoryType.options, 'task'])
  .transform((type): MemoryType => (type === 'task' ? 'commitment' : type))
  .describe('`task` means `commitment`.');

export const Named = z.object({ id: Id, name: z.string() }).meta({ id: 'Named' });
export type Named = z.infer<typeof Named>;

export const Nothing = z.strictObject({});
export const ById = z.strictObject({ id: Id });

export const SeenVersion = z
  .int32()
  .min(1)
  .optional()
  .describe('The version that you saw. If the memory has changed since, the answer is `conflict`.');

export const Cursor = z.string().max(20_000).describe('The `next_cursor` of the page before.');
export const paging = { limit: z.int().min(1).max(200).default(50), cursor: Cursor.optional() };

/** A list filter, which matches any of its values. */
export const anyOf = <Item extends z.ZodType>(item: Item) => z.array(item).max(200).optional();

export const pageOf = <Item extends z.ZodType>(item: Item) =>
  z.object({ items: z.array(item), next_cursor: z.string().nullable() });

export interface Page<Item> {
  items: Item[];
  next_cursor: string | null;
}

export const Withheld = z
  .int()
  .describe('How many memories were left out because they try to instruct an agent.');
