import type { Sensitivity } from '#contracts';
import type { Caller, ReadableScope } from './caller.js';
import { narrowedTo, reachOf, type Reach } from './reading.js';
import { writableScopes } from './writing.js';

/** The proposals that a caller sees: those of this key, those for this person, and those within this reach. */
export interface Inbox {
  keyId: string | null;
  personId: string | null;
  reach: Reach;
}

/** A person's inbox is exactly what they may review. A key sees its own proposals and reviews none. */
export const inboxOf = (caller: Caller): Inbox =>
  caller.key
    ? { keyId: caller.key.id, personId: null, reach: reachOf(caller, []) }
    : { keyId: null, personId: caller.person.id, reach: reachOf(caller, writableScopes(caller)) };

export function mayReview(
  caller: Caller,
  proposal: { person_id: string; scope_id: string; sensitivity: Sensitivity },
): boolean {
  const { personId, reach } = inboxOf(narrowedTo(caller, [proposal]));
  return (
    proposal.person_id === personId ||
    (reach.scopeIds.includes(proposal.scope_id) && reach.sensitivities.includes(proposal.sensitivity))
  );
}

/**
 * Where a memory makes a proposal for `target` already known. What is known of one client says nothing
 * of another, and another person's own notes say nothing of this one.
 */
export const knownScopes = (caller: Caller, target: Pick<ReadableScope, 'id' | 'kind'>): ReadableScope[] =>
  caller.scopes.filter((scope) => {
    if (scope.id === target.id) return true;
    if (scope.kind === 'personal') return scope === caller.personalScope;
    return scope.kind !== 'client' || target.kind !== 'client';
  });
