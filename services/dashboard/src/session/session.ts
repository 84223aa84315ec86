import type { Me } from '#contracts';
import { api, askGateway, hasCode, setCsrfToken } from '../api/api.js';
import { forgetUnsent } from './unsent.js';

const SESSION = '/auth/session';

export interface Session {
  /** Where company sign-in starts. Null when people sign in by password. */
  oidcUrl: string | null;
  me: Me | null;
}

export async function readSession(): Promise<Session> {
  const { oidc_url: oidcUrl, csrf_token } = await askGateway<
    Record<'oidc_url' | 'csrf_token', string | null>
  >('GET', SESSION);
  if (!csrf_token) return { oidcUrl, me: null };
  setCsrfToken(csrf_token);
  try {
    return { oidcUrl, me: await api.getMe() };
  } catch (error) {
    if (hasCode(error, 'unauthenticated')) return { oidcUrl, me: null };
    throw error;
  }
}

export const signIn = (body: { email: string; password: string; workspace?: string }) =>
  askGateway('POST', SESSION, body);

export async function signOut() {
  await askGateway('DELETE', SESSION);
  // A fresh page keeps nothing of what this person could read.
  forgetUnsent();
  location.assign('/');
}

/** Where to go once signed in. Anything but a path on this site is ignored. */
export function nextPath({ origin, pathname, search }: Pick<Location, 'origin' | 'pathname' | 'search'>) {
  if (pathname !== '/sign-in') return pathname + search;
  const next = new URLSearchParams(search).get('next') ?? '/';
  const url = URL.canParse(next, origin) ? new URL(next, origin) : undefined;
  return url?.origin === origin && !url.pathname.startsWith('//') ? url.pathname + url.search : '/';
}
