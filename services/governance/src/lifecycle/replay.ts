// What a memory would be had its retracted versions never been written.
import { isDeepStrictEqual } from 'node:util';
import { highest } from '#policy';
import { combine } from '../capture/screening.js';
import type { Versioned, VersionRow } from '../memories/revisions.js';

const WORDING = ['content', 'content_hash', 'summary', 'author', 'author_role'] as const;
/** An edit by a person changes the wording and leaves these. */
const FOUNDATION = ['provenance', 'confidence', 'occurred_at'] as const;
const MARKS = ['flags', 'injection_cleared', 'sensitivity'] as const;
const PLAIN = ['type', 'is_current', 'completed_at'] as const;

export interface Step {
  before: VersionRow | undefined;
  after: VersionRow;
}

const pick = <Field extends keyof Versioned>(version: Versioned, fields: readonly Field[]) =>
  Object.fromEntries(fields.map((field) => [field, version[field]])) as Pick<Versioned, Field>;

const differ = (one: Versioned, other: Versioned, fields: readonly (keyof Versioned)[]): boolean =>
  fields.some((field) => !isDeepStrictEqual(one[field], other[field]));

const without = <Item>(items: Item[], others: Item[]): Item[] =>
  items.filter((item) => !others.includes(item));

export const stepsOf = (versions: VersionRow[]): Step[] =>
  versions.map((after, index) => ({ before: versions[index - 1], after }));

/** Whether the step stated the memory, and did not only amend it. */
export const states = ({ before, after }: Step): boolean =>
  !before || after.change === 'merged' || differ(before, after, ['provenance']);

function redo(state: Versioned, step: Step): Versioned {
  const { before, after } = step;
  if (!before) return state;
  const isReworded = states(step) || differ(before, after, ['content']);
  const changed = PLAIN.filter((field) => differ(before, after, [field]));
  const keptTags = without(state.tags, without(before.tags, after.tags));
  const next: Versioned = {
    ...state,
    ...pick(after, changed),
    ...(after.change === 'completed' && pick(after, ['type'])),
    ...(states(step) && pick(after, FOUNDATION)),
    ...(isReworded && pick(after, WORDING)),
    tags: differ(state, before, ['tags'])
      ? [...new Set([...keptTags, ...without(after.tags, before.tags)])]
      : after.tags,
  };
  if (!differ(next, after, ['content', 'tags'])) return { ...next, ...pick(after, MARKS) };
  // Clearing a flag or lowering a sensitivity was meant for another text, so only what the step added counts.
  const added = { ...after, flags: isReworded ? after.flags : without(after.flags, before.flags) };
  return {
    ...next,
    ...combine([state, added]),
    injection_cleared: state.injection_cleared && after.injection_cleared,
  };
}

/** What must change in the memory for only the `standing` steps after its first version to show. */
export function withOnly(
  memory: Versioned,
  first: Versioned,
  standing: Step[],
): Partial<Versioned> | undefined {
  const state = standing.reduce(redo, first);
  const fields = [...WORDING, ...FOUNDATION, ...PLAIN, 'tags'] as const;
  if (!differ(memory, state, fields)) return undefined;
  return {
    ...pick(state, fields),
    ...(differ(memory, state, ['content', 'tags']) && {
      ...pick(state, MARKS),
      // Only an explicit change lowers a sensitivity.
      sensitivity: highest([memory.sensitivity, state.sensitivity]),
    }),
  };
}
