import { Injectable } from '@nestjs/common';
import { In, IsNull, LessThan, Raw } from 'typeorm';
import type { Flag, Sensitivity } from '#contracts';
import { Database, KeyedHasher } from '#platform';
import { isLower, listingScopes, reachOf, requirePerson, sensitivityImpliedBy } from '#policy';
import { MemoryGuard, presentMemory } from '#recall';
import { MemoryView } from '../../entities/index.js';
import type { AnswerTo, RequestTo } from '../../shared/calls.js';
import { definedIn, oneOf, overlapping, pageBy, select } from '../../shared/queries.js';
import { NOT_EXPIRED, readableIn, readableVersions } from '../record/index.js';
import { filedUnder, taggedWith } from './tagged.js';

const LATEST =
  'select max(version) from governance.memory_versions where memory_id = item.id and updated_at <= :time';

/** One condition for each flag, which holds unless a lowered sensitivity has cleared it. */
function byFlag(flags: Flag[] | undefined, readable: Sensitivity[]) {
  if (!flags?.length) return [{}];
  return [...new Set(flags)].map((flag) => ({
    flags: overlapping([flag]),
    sensitivity: In(readable.filter((one) => !isLower(one, sensitivityImpliedBy([flag])))),
  }));
}

@Injectable()
export class ListMemories {
  constructor(
    private readonly database: Database,
    private readonly guard: MemoryGuard,
    private readonly hasher: KeyedHasher,
  ) {}

  async run({ caller, input }: RequestTo<'listMemories'>): AnswerTo<'listMemories'> {
    const { as_of: time } = input;
    if (time) requirePerson(caller, 'list memories as of a past time');
    const reach = reachOf(caller, listingScopes(caller, input.scope));
    if (reach.scopeIds.length === 0) return { items: [], next_cursor: null, withheld: 0 };

    const subjectKeys = input.subject?.map((subject) => this.hasher.subjectKey(caller.workspace.id, subject));
    const ofMemory = {
      ...readableIn(reach),
      workspace_id: caller.workspace.id,
      subject_key: oneOf(subjectKeys),
    };
    const ofVersion = definedIn({
      is_current: input.is_current,
      sensitivity: In(reach.sensitivities),
      type: oneOf(input.type),
      tier: oneOf(input.tier),
      tags: taggedWith(input.tag),
      ...(input.due_before && {
        due_at: LessThan(new Date(input.due_before)),
        completed_at: IsNull(),
        ...NOT_EXPIRED,
      }),
    });
    const wanted = byFlag(input.flag, reach.sensitivities).map((flagged) => ({ ...ofVersion, ...flagged }));
    const version = Raw((column) => `${column} = (${LATEST})`, { time });
    const heldThen = wanted.map((one) => ({ ...one, ...readableVersions(caller), version }));
    const query = time
      ? select(this.database, MemoryView, { ...ofMemory, versions: heldThen }, { versions: true })
      : select(
          this.database,
          MemoryView,
          wanted.map((one) => ({ ...ofMemory, ...one, seq: filedUnder(caller.workspace.id, input.tag) })),
        );
    const { items, next_cursor } = await pageBy('seq', 'DESC', input, query);

    const shown = items.map((row) => (time ? { ...row, ...row.versions?.[0], conflicts: [] } : row));
    const { rows, withheld } = await this.guard.screen(caller, shown);
    return { items: rows.map((row) => presentMemory(caller, row)), next_cursor, withheld };
  }
}
