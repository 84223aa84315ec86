import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { Vouch, VouchError } from '#client';

export interface Credentials {
  url: string;
  token: string;
}

export const credentialsPath = (): string =>
  join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'vouch', 'credentials.json');

/** A damaged file counts as none, so that `vouch login` can replace it. */
export function savedCredentials(): Credentials | undefined {
  if (!existsSync(credentialsPath())) return undefined;
  const text = readFileSync(credentialsPath(), 'utf8');
  try {
    const { url, token } = JSON.parse(text.trim()) as Record<string, unknown>;
    return typeof url === 'string' && typeof token === 'string' ? { url, token } : undefined;
  } catch {
    return undefined;
  }
}

export function saveCredentials(credentials: Credentials): void {
  const path = credentialsPath();
  const draft = `${path}.${process.pid}`;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(draft, `${JSON.stringify(credentials)}\n`, { mode: 0o600, flag: 'wx' });
  renameSync(draft, path);
}

export const forgetCredentials = (): void => rmSync(credentialsPath(), { force: true });

export const serverUrl = (given?: string): string =>
  new Vouch({ url: given || process.env.VOUCH_URL || savedCredentials()?.url, token: '' }).url;

/** A saved token goes only to the server that it was saved for. */
export function currentCredentials(): Credentials {
  const url = serverUrl();
  const saved = savedCredentials();
  const token = process.env.VOUCH_TOKEN?.trim() || (saved?.url === url && saved.token);
  if (token) return { url, token };
  throw new VouchError('unauthenticated', `Not signed in to ${url}. Run "vouch login" or set VOUCH_TOKEN.`);
}

/** Someone is waiting, so it retries less than the SDK would. */
export const connect = (credentials = currentCredentials()): Vouch =>
  new Vouch({ ...credentials, retries: 2 });
