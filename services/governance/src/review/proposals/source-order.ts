import { Any } from 'typeorm';
import type { MemoryRow } from '#contracts';
import { ProposalEntity } from '../../entities/index.js';
import type { Reader } from '../../shared/index.js';

type Sourced = Pick<ProposalEntity, 'source_id' | 'evidence'>;

const turnOf = ({ evidence }: Sourced): number => evidence[0]?.turn ?? 0;

/**
 * Gives, for each proposal, the ids of the memories that come from a later turn of its own source. An inbox is not in
 * the order of the talk, so the later statement may be approved first, and the earlier one must not replace it.
 */
export async function memoriesSaidLater({ manager }: Reader, proposals: Sourced[], memories: MemoryRow[]) {
  const sources = new Set(proposals.flatMap(({ source_id }) => source_id ?? []));
  const ids = memories.flatMap(({ provenance: { source_id, candidate_id } }) =>
    source_id && candidate_id && sources.has(source_id) ? candidate_id : [],
  );
  const approved = ids.length > 0 ? await manager.findBy(ProposalEntity, { id: Any(ids) }) : [];
  return (proposal: Sourced): Set<string> =>
    new Set(
      approved
        .filter((other) => other.source_id === proposal.source_id && turnOf(other) > turnOf(proposal))
        .flatMap(({ memory_id }) => memory_id ?? []),
    );
}
