import { rmSync } from 'node:fs';
import { Vouch, VouchError } from '#client';
import { configPath, fieldsIn, writePrivately } from './private-files.js';

export interface Credentials {
  url: string;
  token: string;
}

export const credentialsPath = (): string => configPath('credentials.json');

/** A damaged file counts as none, so that `vouch login` can replace it. */
export function savedCredentials(): Credentials | undefined {
  const { url, token } = fieldsIn(credentialsPath());
  return typeof url === 'string' && typeof token === 'string' ? { url, token } : undefined;
}

export const saveCredentials = (credentials: Credentials): void =>
  writePrivately(credentialsPath(), credentials);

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
