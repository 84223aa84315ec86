import type { Access, Actor, Role, ScopeKind, Sensitivity, TrustedFor, WorkspaceRef } from '#contracts';
import { upTo } from './sensitivity.js';

export const GENERAL_SCOPE = 'general';
export const PUBLISHABLE_SCOPE = 'publishable';
/** Every caller may use this in place of the slug of its own personal scope. */
export const PERSONAL_ALIAS = 'personal';

export interface ScopeFacts {
  id: string;
  slug: string;
  name: string;
  kind: ScopeKind;
  /** Whose personal scope it is. */
  personId: string | null;
  grant: Access | null;
}

/** What the record holds about a credential. Nothing here comes from the request. */
export interface CallerFacts {
  workspace: WorkspaceRef;
  /** The key's or the sign-in's id; null when acting for a person in the background. */
  credentialId: string | null;
  person: { id: string; name: string; email: string; role: Role };
  key: {
    id: string;
    name: string;
    trustedFor: TrustedFor | null;
    mayEraseSubjects: boolean;
    scopeIds: string[] | null;
    maxSensitivity: Sensitivity | null;
  } | null;
  activeClientId: string | null;
  scopes: ScopeFacts[];
}

export interface ReadableScope extends Omit<ScopeFacts, 'grant'> {
  access: Access;
}

export interface Caller extends Omit<CallerFacts, 'scopes' | 'activeClientId'> {
  /** The scopes that exist, as far as this caller can tell. */
  scopes: ReadableScope[];
  sensitivities: Sensitivity[];
  personalScope: ReadableScope | null;
  activeClient: ReadableScope | null;
  /** The one scope that a key is narrowed to, which stands in wherever a request names none. */
  onlyScope: ReadableScope | null;
  /** When its request began. What is retracted or erased after that overtakes the request. */
  beganAt?: string;
}

function accessOfPerson({ id, role }: CallerFacts['person'], scope: ScopeFacts): Access | null {
  if (role === 'owner' || scope.personId === id || scope.slug === GENERAL_SCOPE) return 'write';
  return scope.grant ?? (scope.slug === PUBLISHABLE_SCOPE ? 'read' : null);
}

function accessTo(scope: ScopeFacts, { person, key }: CallerFacts): Access | null {
  if (key?.scopeIds && !key.scopeIds.includes(scope.id)) return null;
  const access = accessOfPerson(person, scope);
  const readOnly = person.role === 'viewer' || (key !== null && scope.kind === 'publishable');
  return access && readOnly ? 'read' : access;
}

export const isSenior = (role: Role): boolean => role === 'owner' || role === 'editor';

export function callerFrom(facts: CallerFacts): Caller {
  const { workspace, credentialId, person, key } = facts;
  const scopes = facts.scopes.flatMap((scope): ReadableScope[] => {
    const access = accessTo(scope, facts);
    const { grant, ...rest } = scope;
    return access ? [{ ...rest, access }] : [];
  });
  const onlyScope = (new Set(key?.scopeIds).size === 1 && scopes[0]) || null;
  const chosenClient = scopes.find((scope) => scope.id === facts.activeClientId) ?? null;
  return {
    workspace,
    credentialId,
    person,
    key,
    scopes,
    sensitivities: upTo(isSenior(person.role) ? (key?.maxSensitivity ?? 'internal') : 'open'),
    personalScope: scopes.find((scope) => scope.personId === person.id) ?? null,
    activeClient: onlyScope?.kind === 'client' ? onlyScope : chosenClient,
    onlyScope,
  };
}

/** Whether the caller may still do all that it could. Another role is another standing, even a higher one. */
export function keepsAccess(before: Caller, now: Caller): boolean {
  const access = new Map(now.scopes.map((scope) => [scope.id, scope.access]));
  return (
    before.person.role === now.person.role &&
    before.scopes.every((scope) => access.get(scope.id) === 'write' || access.get(scope.id) === scope.access)
  );
}

export const actorOf = ({ key, person }: Pick<Caller, 'key' | 'person'>): Actor => ({
  kind: key ? 'key' : 'person',
  id: key?.id ?? person.id,
  person_id: person.id,
});
