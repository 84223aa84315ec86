import { Any } from 'typeorm';
import type { MemoryRow } from '#contracts';
import { termsOf } from '#text';
import { ProposalEntity, VerdictEntity } from '../../entities/index.js';
import { sharedTerms } from '../../memories/write/index.js';
import { select, type Reader } from '../../shared/index.js';
import { WAITING_TEXT } from '../proposals/index.js';

const MOST_CONSIDERED = 1000;
const MOST_CHOSEN = 100;

/**
 * The ids of the waiting proposals that new or changed memories of one workspace may bear on. In a short inbox that is
 * all of them. In a long one it is those that were judged against an earlier wording, then those nearest in words.
 */
export async function proposalsNear(reader: Reader, workspace_id: string, memories: MemoryRow[]) {
  const subjectKeys = memories.map(({ subject_key }) => subject_key);
  // A memory without a subject bears on the proposals of every subject.
  const subject_key = subjectKeys.includes('') ? undefined : Any(subjectKeys);
  const waiting = await select(reader, ProposalEntity, { ...WAITING_TEXT, workspace_id, subject_key })
    .select(['item.id', 'item.content'])
    .orderBy('item.seq', 'DESC')
    .limit(MOST_CONSIDERED)
    .getMany();
  if (waiting.length <= MOST_CHOSEN) return waiting.map(({ id }) => id);

  const verdicts = await reader.manager.findBy(VerdictEntity, {
    memory_id: Any(memories.map(({ id }) => id)),
  });
  const affected = new Set(
    verdicts.filter(({ verdict }) => verdict !== 'both_hold').map(({ candidate_id }) => candidate_id),
  );
  const wordings = memories.map(({ content }) => new Set(termsOf(content)));
  return waiting
    .map(({ id, content }) => {
      const terms = new Set(termsOf(content ?? ''));
      const overlap = Math.max(...wordings.map((wording) => sharedTerms(terms, wording)));
      return { id, nearness: overlap + Number(affected.has(id)) };
    })
    .sort((a, b) => b.nearness - a.nearness)
    .slice(0, MOST_CHOSEN)
    .map(({ id }) => id);
}
