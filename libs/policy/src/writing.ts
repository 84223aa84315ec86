import { VouchError, type Role, type Sensitivity } from '#contracts';
import { requirePerson } from './administration.js';
import { isSenior, type Caller, type ReadableScope } from './caller.js';
import { readableScope, scopeWithId } from './reading.js';
import { isLower } from './sensitivity.js';

export const writableScopes = (caller: Caller): ReadableScope[] =>
  caller.scopes.filter((scope) => scope.access === 'write');

function writable(caller: Caller, scope: ReadableScope | null | undefined): ReadableScope {
  if (scope?.access === 'write') return scope;
  if (caller.person.role === 'viewer') throw new VouchError('forbidden', 'A viewer never writes.');
  if (!scope)
    throw new VouchError('forbidden', 'That scope is out of reach. Name a scope that you can write.');
  throw new VouchError(
    'forbidden',
    caller.key && scope.kind === 'publishable'
      ? `No key writes to or suggests the publishable scope "${scope.slug}". Name another scope.`
      : `You may read the scope "${scope.slug}" but not write to it. Ask the owner for a grant.`,
  );
}

export const requireWritable = (caller: Caller, scopeId: string): ReadableScope =>
  writable(caller, scopeWithId(caller, scopeId));

/** Only a key that is narrowed to several other scopes has none. */
function defaultDestination(caller: Caller): ReadableScope {
  const scope = caller.onlyScope ?? caller.personalScope;
  if (scope || caller.person.role === 'viewer') return writable(caller, scope);
  throw new VouchError(
    'forbidden',
    'scope: is required, because this key does not cover the personal scope. GET /me lists its scopes.',
  );
}

/** Where a note or a proposal goes. */
export function noteDestination(caller: Caller, slug?: string): ReadableScope {
  const scope = slug ? readableScope(caller, slug) : caller.activeClient;
  return scope ? writable(caller, scope) : defaultDestination(caller);
}

/** A source never goes to the active client unasked: it may be about several. */
export const sourceDestination = (caller: Caller, slug?: string): ReadableScope =>
  slug ? writable(caller, readableScope(caller, slug)) : defaultDestination(caller);

export function requireMaySetSensitivity(caller: Caller, from: Sensitivity, to: Sensitivity): void {
  if (!isLower(to, from)) return;
  requirePerson(caller, 'lower a sensitivity');
  if (!isSenior(caller.person.role)) {
    throw new VouchError('forbidden', 'Only an owner or an editor may lower a sensitivity.');
  }
}

const STANDING: Record<Role, number> = { owner: 3, editor: 2, va: 1, viewer: 0 };

export const outranks = (one: Role, other: Role): boolean => STANDING[one] > STANDING[other];

interface Mergeable {
  quick: boolean;
  sensitivity: Sensitivity;
  author_role: Role;
}

export const mayMerge = (note: Mergeable, existing: Mergeable): boolean =>
  !note.quick &&
  !existing.quick &&
  note.sensitivity === existing.sensitivity &&
  !outranks(existing.author_role, note.author_role);

/** The leading side of a conflict: the author's standing decides, then recency. */
export function leaderOf<Side extends { author_role: Role; occurred_at: Date; seq: number }>(
  one: Side,
  other: Side,
): Side {
  const lead =
    STANDING[one.author_role] - STANDING[other.author_role] ||
    one.occurred_at.getTime() - other.occurred_at.getTime() ||
    one.seq - other.seq;
  return lead > 0 ? one : other;
}
