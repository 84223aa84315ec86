// What a memory would be had its retracted versions never been written.
import { isDeepStrictEqual } from 'node:util';
import { fitsAsMetadata, pick, STATEMENT_FIELDS, type Metadata, type Versioned } from '#contracts';
import { RestatementEntity, VersionEntity } from '../../entities/index.js';
import { isHidden } from '../../memories/record/index.js';
import { combine } from '../../memories/write/index.js';
import { required } from '../../shared/index.js';

const SCREENED = ['content', 'tags', 'metadata'] as const;
const SINGLE_VALUES = STATEMENT_FIELDS.filter(
  (field) => field !== 'content' && field !== 'tags' && field !== 'metadata',
);

/** How each field comes back. A new one outside the statement does not compile until it is listed. */
const GROUPS = {
  /** From the last step that stated or reworded the memory. */
  wording: ['content', 'content_hash', 'summary', 'author', 'author_role'],
  /** From the last step that stated it. An edit by a person changes the wording and leaves these. */
  foundation: ['provenance', 'confidence', 'occurred_at'],
  /** From the last step that changed that very field. */
  plain: [...SINGLE_VALUES, 'completed_at'],
  /** From the last step that hid, superseded or restored it. */
  validity: ['is_current', 'valid_until', 'superseded_by'],
  /** These follow the text that they were found in. */
  marks: ['flags', 'injection_cleared', 'sensitivity'],
  /** Each step's additions and removals are made again. */
  merged: ['tags', 'metadata'],
  untouched: ['tier', 'quick', 'version', 'updated_at'],
} as const satisfies Record<string, (keyof Versioned)[]>;

type AssertNone<Missing extends never> = Missing;
export type UngroupedFields = AssertNone<
  Exclude<keyof Versioned, (typeof GROUPS)[keyof typeof GROUPS][number]>
>;

type Version = Versioned & Pick<VersionEntity, 'change' | 'retracted'>;

type Restatement = Pick<
  RestatementEntity,
  'version' | 'author' | 'author_role' | 'provenance' | 'confidence' | 'tags' | 'retracted'
>;

interface Step {
  before: Versioned | undefined;
  after: Version;
  /** It repeated the text of `before`, and made no version. */
  repeats?: boolean;
}

const differ = (one: Versioned, other: Versioned, fields: readonly (keyof Versioned)[]): boolean =>
  fields.some((field) => !isDeepStrictEqual(one[field], other[field]));

const without = <Item>(items: Item[], others: Item[]): Item[] =>
  items.filter((item) => !others.includes(item));

const newEntries = (before: Metadata, after: Metadata) =>
  Object.entries(after).filter(([name, value]) => !isDeepStrictEqual(value, before[name]));

function redoMetadata(state: Metadata, before: Metadata, after: Metadata): Metadata {
  const removed = without(Object.keys(before), Object.keys(after));
  const kept = Object.entries(state).filter(([name]) => !removed.includes(name));
  const written = newEntries(before, after);
  const both = Object.fromEntries([...kept, ...written]);
  return fitsAsMetadata(both) ? both : Object.fromEntries(written);
}

/** Whether the step stated the memory, and did not only amend it. */
const states = ({ before, after }: Step): boolean =>
  !before || after.change === 'merged' || differ(before, after, ['provenance']);

function redo(state: Versioned, step: Step): Versioned {
  const { before, after } = step;
  if (!before) return state;
  const isReworded = states(step) || differ(before, after, ['content']);
  const changed = GROUPS.plain.filter((field) => differ(before, after, [field]));
  const keptTags = without(state.tags, without(before.tags, after.tags));
  const next: Versioned = {
    ...state,
    ...pick(after, changed),
    ...(differ(before, after, GROUPS.validity) && pick(after, GROUPS.validity)),
    ...(after.change === 'completed' && pick(after, ['type'])),
    ...(states(step) && pick(after, GROUPS.foundation)),
    ...(isReworded && pick(after, GROUPS.wording)),
    tags: differ(state, before, ['tags'])
      ? [...new Set([...keptTags, ...without(after.tags, before.tags)])]
      : after.tags,
    metadata: redoMetadata(state.metadata, before.metadata, after.metadata),
  };
  // A step that added no text and left the sensitivity alone only inherited it, perhaps from a retracted one.
  const addsText =
    isReworded ||
    without(after.tags, before.tags).length > 0 ||
    newEntries(before.metadata, after.metadata).length > 0;
  const { sensitivity } = addsText || differ(before, after, ['sensitivity']) ? after : state;
  if (!differ(next, after, SCREENED)) return { ...next, ...pick(after, GROUPS.marks), sensitivity };
  // Clearing a flag or lowering a sensitivity was meant for another text, so only what the step added counts.
  const added = { sensitivity, flags: isReworded ? after.flags : without(after.flags, before.flags) };
  return {
    ...next,
    ...combine([state, added]),
    injection_cleared: state.injection_cleared && after.injection_cleared,
  };
}

/** A repeat takes the place of the statement that it repeated, and changes nothing while that one stands. */
function redoAll(first: Versioned, steps: Step[]): Versioned {
  let state = first;
  let isStated = false;
  for (const step of steps) {
    if (!step.repeats || !isStated) state = redo(state, step);
    else if (differ(state, step.after, ['content_hash']))
      state = redo(state, { ...step, after: { ...step.after, tags: required(step.before).tags } });
    isStated ||= states(step);
  }
  return state;
}

/**
 * What must change in a memory for the versions and repeats that `isRetracted` picks to leave no trace in it. A memory that
 * nobody else has stated is to be hidden as it is, and no retraction brings it back.
 */
export function rebuild<Row extends Version, Repeat extends Restatement>(
  memory: Versioned,
  history: Row[],
  isRetracted: (row: Row | Repeat) => boolean,
  restatements: Repeat[] = [],
): Partial<Versioned> | 'hide' | undefined {
  const steps = history
    .flatMap((row, index): (Step & { row: Row | Repeat })[] => [
      { before: history[index - 1], after: row, row },
      ...restatements
        .filter(({ version }) => version === row.version)
        .map((repeat) => ({
          before: row,
          after: { ...row, ...repeat, change: 'merged' as const },
          repeats: true,
          row: repeat,
        })),
    ])
    .filter(({ after }) => !after.retracted);
  const standing = steps.filter(({ row }) => !isRetracted(row));
  const isFounded = standing.some(states);
  if (!isFounded && isHidden(memory)) return undefined;
  if (!isFounded && steps.some(states)) return 'hide';

  const state = redoAll(required(history[0]), standing);
  const fields = [
    ...GROUPS.wording,
    ...GROUPS.foundation,
    ...GROUPS.plain,
    ...GROUPS.validity,
    ...GROUPS.merged,
  ];
  if (!differ(memory, state, [...fields, 'sensitivity'])) return undefined;
  return {
    ...pick(state, [...fields, 'sensitivity']),
    ...(differ(memory, state, SCREENED) && pick(state, GROUPS.marks)),
  };
}
