import { Sensitivity, type Actor, type MemoryRow, type SourceRow } from '#contracts';
import { inboxOf, isOwner, mayRead, maySee, visibleSources, type Caller } from '#policy';

export interface Entry {
  action: string;
  actor: Actor;
  details: {
    scope?: string;
    key_id?: string | null;
    source_id?: string | null;
    memory_id?: string;
    memory_ids?: string[];
  };
}

/** The things that a page of entries is about, as they stand now. */
export interface Standing {
  memories: Map<string, Pick<MemoryRow, 'scope_id' | 'sensitivity' | 'flags'>>;
  sources: Map<string, Pick<SourceRow, 'person_id' | 'key_id'>>;
}

const ABOUT_A_PROPOSAL = ['memory.proposed', 'memory.rejected', 'candidate.approved'];

export const memoryIdsIn = ({ details }: Entry): string[] =>
  details.memory_ids ?? (details.memory_id ? [details.memory_id] : []);

/** For a thing whose sensitivity the log does not hold: the caller must be allowed it whichever it had. */
function readsAllOf(caller: Caller, slug: string | undefined): string | undefined {
  const scope_id = caller.scopes.find((scope) => scope.slug === slug)?.id ?? '';
  return Sensitivity.options.every((sensitivity) => mayRead(caller, { scope_id, sensitivity }))
    ? scope_id
    : undefined;
}

function seesProposal(caller: Caller, { actor, details }: Entry): boolean {
  const { keyId, personId, reach } = inboxOf(caller);
  if (keyId) return details.key_id === keyId;
  return actor.person_id === personId || reach.scopeIds.includes(readsAllOf(caller, details.scope) ?? '');
}

function seesSource(caller: Caller, { details }: Entry, { sources }: Standing): boolean {
  const source = sources.get(details.source_id ?? '');
  const { personId, keyId } = visibleSources(caller);
  return source?.person_id === personId && (keyId === null || source.key_id === keyId);
}

/** An event shows when what it is about does. People, keys, grants and guardrails are for the owner alone. */
export function isVisible(caller: Caller, entry: Entry, standing: Standing): boolean {
  if (isOwner(caller)) return true;
  if (ABOUT_A_PROPOSAL.includes(entry.action)) return seesProposal(caller, entry);
  if (entry.action === 'memory.erased') return readsAllOf(caller, entry.details.scope) !== undefined;
  if (entry.action.startsWith('source.')) return seesSource(caller, entry, standing);
  const memories = memoryIdsIn(entry).map((id) => standing.memories.get(id));
  return memories.length > 0 && memories.every((memory) => memory && maySee(caller, memory));
}
