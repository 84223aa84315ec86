import { createContext, use, useMemo } from 'react';
import type { Me, Scope } from '#contracts';

export const SignedIn = createContext<{ me: Me; usesPasswords: boolean } | null>(null);

const nameOf = (scope: Scope, me: Me) => {
  if (scope.slug === me.personal_scope) return 'Personal';
  return scope.kind === 'personal' ? `${scope.name} (personal)` : scope.name;
};

/** Who is signed in, and what to offer them. The server still decides every request. */
export function useMe() {
  const session = use(SignedIn);
  if (!session) throw new Error('Nobody is signed in.');
  return useMemo(() => {
    const { me, usesPasswords } = session;
    const scopes = me.scopes.map((scope) => ({ ...scope, name: nameOf(scope, me) }));
    const bySlug = new Map(scopes.map((scope) => [scope.slug, scope]));
    return {
      ...me,
      usesPasswords,
      scopes,
      writable: scopes.filter((scope) => scope.access === 'write'),
      isOwner: me.person.role === 'owner',
      canWrite: (slug: string) => bySlug.get(slug)?.access === 'write',
      scopeName: (slug: string) => bySlug.get(slug)?.name ?? slug,
    };
  }, [session]);
}

export const scopeOptions = (scopes: Scope[]) =>
  scopes.map(({ slug, name }) => ({ value: slug, label: name }));
