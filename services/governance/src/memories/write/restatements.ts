import { v7 as uuid } from 'uuid';
import { pick } from '#contracts';
import type { Caller } from '#policy';
import { RestatementEntity } from '../../entities/index.js';
import { named, originOf, type MemoryState } from '../record/revisions.js';
import type { Draft } from './draft-builder.js';

/** Nothing where no retraction could take the memory and leave the repeat: both have one origin, or it has none. */
export function restatementOf({ person }: Caller, draft: Draft, same: MemoryState): RestatementEntity[] {
  const [first, second] = [originOf(same.provenance), originOf(draft.provenance)];
  const isRetractable = first.origin_key_id !== null || first.origin_session_id !== null;
  const isSameOrigin =
    first.origin_key_id === second.origin_key_id &&
    first.origin_session_id === second.origin_session_id &&
    (first.origin_key_id !== null || same.author.id === person.id);
  if (!isRetractable || isSameOrigin) return [];
  return [
    {
      id: uuid(),
      memory_id: same.id,
      version: same.version,
      author: named(person),
      author_role: person.role,
      ...pick(draft, ['provenance', 'confidence']),
      tags: draft.tags.filter((tag) => same.tags.includes(tag)),
      ...second,
    },
  ];
}
