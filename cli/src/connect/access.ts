// Which scope and key a repository's assistant gets.
import { VouchError, type Me, type Vouch } from '#client';
import { connect, type Credentials } from '../client/credentials.js';
import { misuse, problemOf } from '../client/failure.js';
import type { Connection } from './connections.js';

export type HeldKey = Pick<Connection, 'token' | 'issued_key_id'>;

export interface Access {
  scope: string;
  isNewScope: boolean;
  /** Undefined when one must be issued. */
  key?: HeldKey;
}

export const slugFrom = (name: string): string =>
  name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .replace(/[^a-z0-9_]+/g, '-')
    .replace(/^[-_]+/, '')
    .slice(0, 63)
    .replace(/-+$/, '');

/** A key cannot issue keys. With company sign-in it is all that the command line has, so a fitting one is used. */
function broughtKey({ key, scopes }: Me, token: string, wanted?: string): Access {
  const [only] = scopes;
  if (key?.trusted || scopes.length !== 1 || only?.access !== 'write' || (wanted && wanted !== only.slug)) {
    throw new VouchError(
      'forbidden',
      `Sign in as a person with "vouch login", or set VOUCH_TOKEN to a key that proposes for review and is narrowed to ${wanted ?? 'one scope that you can write'}.`,
    );
  }
  return { scope: only.slug, isNewScope: false, key: { token, issued_key_id: null } };
}

function chooseScope(me: Me, wanted: string | undefined, repositoryName: string): Access {
  const scope = wanted ?? slugFrom(repositoryName);
  if (!scope) throw misuse(`No scope can be named after "${repositoryName}". Name one with --scope.`);
  const found = me.scopes.find(({ slug }) => slug === scope);
  if (!found && slugFrom(scope) !== scope)
    throw misuse('--scope: must be 1 to 63 lower-case letters, digits, hyphens or underscores.');
  // A client may share the repository's name by chance.
  if (found && (found.kind === 'publishable' || (!wanted && found.kind !== 'team')))
    throw misuse(`"${scope}" is a ${found.kind} scope. Name the repository's with --scope.`);
  if (found ? found.access === 'write' : me.person.role === 'owner') return { scope, isNewScope: !found };
  throw new VouchError(
    'forbidden',
    `You cannot write a scope "${scope}". Ask the owner to ${found ? '' : 'make it and '}grant you that, or name another with --scope.`,
  );
}

async function stillServes(earlier: Connection, me: Me): Promise<boolean> {
  try {
    return (await connect(earlier).getMe()).person.id === me.person.id;
  } catch (error) {
    if (problemOf(error).code === 'unauthenticated') return false;
    throw error;
  }
}

/** Changes nothing. */
export async function planAccess(
  credentials: Credentials,
  { wanted, repositoryName, earlier }: { wanted?: string; repositoryName: string; earlier?: Connection },
): Promise<Access> {
  const me = await connect(credentials).getMe();
  const here = earlier?.url === credentials.url ? earlier : undefined;
  if (me.key) {
    const brought = broughtKey(me, credentials.token, wanted);
    return here?.token === credentials.token ? { ...brought, key: here } : brought;
  }
  const access = chooseScope(me, wanted ?? here?.scope, repositoryName);
  return here?.scope === access.scope && (await stillServes(here, me)) ? { ...access, key: here } : access;
}

export async function obtainKey(
  vouch: Vouch,
  { scope, isNewScope, key }: Access,
  name: string,
): Promise<HeldKey> {
  if (key) return { token: key.token, issued_key_id: key.issued_key_id };
  if (isNewScope) await vouch.createScope({ slug: scope, kind: 'team' });
  const { id, secret } = await vouch.issueKey({ name, scopes: [scope] });
  if (secret) return { token: secret, issued_key_id: id };
  await vouch.revokeKey({ id });
  throw new VouchError('unavailable', "The key's secret was lost on the way. Run this again.");
}
