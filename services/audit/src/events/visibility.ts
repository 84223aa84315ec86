import { Sensitivity, type MemoryRow, type ProposalRow, type SourceRow } from '#contracts';
import { inboxOf, isOwner, mayRead, mayReview, maySee, visibleSources, type Caller } from '#policy';

export interface Entry {
  action: string;
  details: {
    scope?: string;
    candidate_id?: string | null;
    source_id?: string | null;
    memory_id?: string;
    memory_ids?: string[];
  };
}

/** The things that a page of entries is about, as they stand now. */
export interface Standing {
  memories: Map<string, Pick<MemoryRow, 'scope_id' | 'sensitivity' | 'flags'>>;
  proposals: Map<string, ProposalRow>;
  sources: Map<string, Pick<SourceRow, 'person_id' | 'key_id'>>;
}

const ABOUT_A_PROPOSAL = ['memory.proposed', 'memory.rejected', 'candidate.approved'];

export const memoryIdsIn = ({ details }: Entry): string[] =>
  details.memory_ids ?? (details.memory_id ? [details.memory_id] : []);

/** Its sensitivity went with it, so the caller must be allowed it whichever it had. */
function seesErased(caller: Caller, { details }: Entry): boolean {
  const scope_id = caller.scopes.find(({ slug }) => slug === details.scope)?.id ?? '';
  return Sensitivity.options.every((sensitivity) => mayRead(caller, { scope_id, sensitivity }));
}

function seesProposal(caller: Caller, { details }: Entry, { proposals }: Standing): boolean {
  const proposal = proposals.get(details.candidate_id ?? '');
  const { keyId } = inboxOf(caller);
  return proposal !== undefined && (keyId ? proposal.key_id === keyId : mayReview(caller, proposal));
}

function seesSource(caller: Caller, { details }: Entry, { sources }: Standing): boolean {
  const source = sources.get(details.source_id ?? '');
  const { personId, keyId } = visibleSources(caller);
  return source?.person_id === personId && (keyId === null || source.key_id === keyId);
}

/** An event shows when what it is about does. People, keys, grants and guardrails are for the owner alone. */
export function isVisible(caller: Caller, entry: Entry, standing: Standing): boolean {
  if (isOwner(caller)) return true;
  if (ABOUT_A_PROPOSAL.includes(entry.action)) return seesProposal(caller, entry, standing);
  if (entry.action === 'memory.erased') return seesErased(caller, entry);
  if (entry.action.startsWith('source.')) return seesSource(caller, entry, standing);
  // A memory may have been moved here from a scope that the caller cannot read.
  const { scope } = entry.details;
  if (scope && !caller.scopes.some(({ slug }) => slug === scope)) return false;
  const memories = memoryIdsIn(entry).map((id) => standing.memories.get(id));
  return memories.length > 0 && memories.every((memory) => memory && maySee(caller, memory));
}
