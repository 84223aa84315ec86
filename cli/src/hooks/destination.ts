import { serverUrl, type Credentials } from '../client/credentials.js';
import { findConnection, requireConnection } from '../connect/connections.js';
import { repositoryAt } from '../connect/repository.js';

export interface Destination extends Credentials {
  repository: string;
  scope?: string;
  /** Why nothing may be sent for now. */
  hindrance?: string;
}

/** The repository's connection, under what the environment sets. A mere sign-in is no consent to send conversations. */
export function destinationFor(folder: string): Destination {
  const repository = repositoryAt(folder).main;
  const { VOUCH_URL, VOUCH_TOKEN, VOUCH_SCOPE } = process.env;
  const [token, scope] = [VOUCH_TOKEN?.trim(), VOUCH_SCOPE?.trim()];
  if (token) {
    const saved = findConnection('claude-code', repository);
    return { repository, url: serverUrl(VOUCH_URL || saved?.url), token, scope: scope || saved?.scope };
  }
  const saved = requireConnection('claude-code', repository);
  // A repository's own settings can set this variable, so it must not be able to lead the key elsewhere.
  const hindrance =
    VOUCH_URL && serverUrl(VOUCH_URL) !== saved.url
      ? `VOUCH_URL is not ${saved.url}, which this repository's key is for. Unset it, or set VOUCH_TOKEN too.`
      : undefined;
  return { repository, url: saved.url, token: saved.token, scope: scope || saved.scope, hindrance };
}
