import { v5 as derivedUuid } from 'uuid';
import { BLANK_STATEMENT, withDates } from '#contracts';
import type { Caller } from '#policy';
import {
  named,
  NO_ORIGIN,
  originOf,
  type MemoryState,
  type Revision,
} from '../../memories/record/revisions.js';
import { CURRENT } from '../../memories/record/transitions.js';
import { openingOf } from '../../memories/write/summary.js';
import type { Marks } from '../../memories/write/text-checker.js';
import { ExportedVersion } from './export-format.js';

export type CheckedVersion = ExportedVersion & Marks & { content_hash: string };

type Place = Pick<
  MemoryState,
  'id' | 'workspace_id' | 'scope_id' | 'scope' | 'subject' | 'subject_key' | 'created_at'
>;

/** A current memory has no end. A successor that is not here already has, or will get, the id that import derives. */
function endingOf({ is_current, superseded_by, workspace_id }: MemoryState, present: { id: string }[]) {
  if (is_current) return CURRENT;
  if (!superseded_by || present.some(({ id }) => id === superseded_by)) return {};
  return { superseded_by: derivedUuid(superseded_by, workspace_id) };
}

/** A line's versions, as those of the memory at `place`. */
export function revisionsOf(
  { person }: Caller,
  { versions, line }: { versions: CheckedVersion[]; line: { first_version: number } },
  place: Place,
  present: { id: string }[],
): Revision[] {
  const times = { completed_at: null, occurred_at: place.created_at, updated_at: place.created_at };
  return versions.map((version, index) => {
    const author = version.author ?? named(person);
    const after: MemoryState = {
      ...{ ...BLANK_STATEMENT, ...CURRENT, ...times },
      ...withDates(version),
      ...place,
      author,
      version: line.first_version + index,
      summary: version.summary ?? openingOf(version.content),
      author_role: version.author_role ?? person.role,
    };
    const isFirst = after.version === 1;
    return {
      after: { ...after, ...endingOf(after, present) },
      kind: version.change ?? (isFirst ? 'created' : 'edited'),
      by: version.changed_by ?? author,
      origin: isFirst || version.change === 'merged' ? originOf(version.provenance) : NO_ORIGIN,
    };
  });
}
