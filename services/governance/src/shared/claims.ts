// What each kind of write locks. Two writes run side by side unless one wants alone a lock that the other has.
import type { Locks } from '#platform';

/** Duplicates, repeated proposals, conflicts and the hot tier all stay within one of these. */
export interface Place {
  scope_id: string;
  subject_key: string;
}

export type Claim =
  /** Anything among the memories, proposals, scopes and webhooks. */
  | 'record'
  /** People, grants, keys and sign-ins. */
  | 'access'
  | { places: Place[] }
  | { erasing: string };

/** Postgres has room for 64 locks a connection, by default. */
const MOST_LOCKS = 48;

export const accessLock = (workspaceId: string): string => `access to ${workspaceId}`;

/** Held from a write's last look at its caller until it commits, and alone by a change of access as that commits. */
export const commitLock = (workspaceId: string): string => `commits of ${workspaceId}`;

interface Drafted {
  scope: { id: string };
  subject_key: string;
  supersedes?: string[] | undefined;
}

export const placesOf = (drafts: Drafted[]): Place[] =>
  drafts.map(({ scope, subject_key }) => ({ scope_id: scope.id, subject_key }));

/** What a draft supersedes may lie anywhere. */
export const claimFor = (drafts: Drafted[], proposals: Place[]): Claim =>
  drafts.some(({ supersedes }) => supersedes?.length)
    ? 'record'
    : { places: [...placesOf(drafts), ...proposals] };

export function locksFor(workspaceId: string, claim: Claim): Locks {
  if (claim === 'record') return { alone: [workspaceId] };
  if (claim === 'access') return { alone: [accessLock(workspaceId)] };
  const subject = (key: string) => `${workspaceId} subject ${key}`;
  // Erasures take turns, since each relinks timelines that may run through the other's subject.
  if ('erasing' in claim)
    return { shared: [workspaceId], alone: [subject(claim.erasing), `${workspaceId} erasure`] };
  const shared = new Set([workspaceId, ...claim.places.map(({ subject_key }) => subject(subject_key))]);
  const alone = new Set(
    claim.places.map(({ scope_id, subject_key }) => `${subject(subject_key)} in ${scope_id}`),
  );
  if (shared.size + alone.size > MOST_LOCKS) return locksFor(workspaceId, 'record');
  return { shared: [...shared], alone: [...alone] };
}
