import { notFound, type Flag, type Sensitivity } from '#contracts';
import { isOwner } from './administration.js';
import { PERSONAL_ALIAS, type Caller, type ReadableScope } from './caller.js';
import { standingFlags } from './sensitivity.js';

/** Which memories a query may touch. SQL and index filters are both built from it. */
export interface Reach {
  scopeIds: string[];
  sensitivities: Sensitivity[];
}

export const reachOf = (caller: Caller, scopes: ReadableScope[] = caller.scopes): Reach => ({
  scopeIds: scopes.map((scope) => scope.id),
  sensitivities: caller.sensitivities,
});

/** By the list, which all requests of a caller share. An owner may have thousands of scopes. */
const scopesById = new WeakMap<ReadableScope[], Map<string, ReadableScope>>();

export function scopeWithId({ scopes }: Caller, id: string): ReadableScope | undefined {
  const byId = scopesById.get(scopes) ?? new Map(scopes.map((scope) => [scope.id, scope]));
  scopesById.set(scopes, byId);
  return byId.get(id);
}

/** The caller with only those of their scopes that hold one of these memories. */
export const narrowedTo = (caller: Caller, memories: { scope_id: string }[]): Caller => ({
  ...caller,
  scopes: [...new Set(memories.flatMap(({ scope_id }) => scopeWithId(caller, scope_id) ?? []))],
});

export const mayRead = (caller: Caller, memory: { scope_id: string; sensitivity: Sensitivity }): boolean =>
  caller.sensitivities.includes(memory.sensitivity) && scopeWithId(caller, memory.scope_id) !== undefined;

/** Memory Guard: people see such a memory marked, and keys do not see it. */
export const isWithheldFrom = (caller: Caller, memory: { flags: Flag[] }): boolean =>
  caller.key !== null && memory.flags.includes('injection');

export const maySee = (
  caller: Caller,
  memory: { scope_id: string; sensitivity: Sensitivity; flags: Flag[] },
): boolean => mayRead(caller, memory) && !isWithheldFrom(caller, memory);

export function readableScope(caller: Caller, slug: string): ReadableScope {
  const scope =
    slug === PERSONAL_ALIAS ? caller.personalScope : caller.scopes.find((one) => one.slug === slug);
  if (!scope) throw notFound(`scope "${slug}"`);
  return scope;
}

const named = (caller: Caller, slugs: string[]) => [
  ...new Set(slugs.map((slug) => readableScope(caller, slug))),
];

/** A recall covers exactly the scopes named. With none it covers no client but the active one. */
export function recallScopes(caller: Caller, slugs?: string[]): ReadableScope[] {
  if (slugs?.length) return named(caller, slugs);
  return caller.scopes.filter(
    (scope) =>
      scope.kind === 'team' ||
      scope.kind === 'publishable' ||
      scope === caller.personalScope ||
      scope === caller.activeClient ||
      scope === caller.onlyScope,
  );
}

/** A listing is for upkeep, so with no scope named it covers all that the caller may read. */
export const listingScopes = (caller: Caller, slugs?: string[]): ReadableScope[] =>
  slugs?.length ? named(caller, slugs) : caller.scopes;

/** A recall covers memories without a subject, plus those of the one subject that it names. */
export const recallSubjectKeys = (subjectKey: string): string[] => (subjectKey ? ['', subjectKey] : ['']);

export const isClientSafe = (memory: { sensitivity: Sensitivity; flags: Flag[] }): boolean =>
  memory.sensitivity === 'open' && standingFlags(memory).length === 0;

/** A key sees the sources it sent, a person those sent by or for them, and the owner all. Null is "any". */
export const visibleSources = (caller: Caller): { personId: string | null; keyId: string | null } => ({
  personId: isOwner(caller) ? null : caller.person.id,
  keyId: caller.key?.id ?? null,
});
