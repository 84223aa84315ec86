import { readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { checkServerIdentity, type PeerCertificate } from 'node:tls';
import { credsAuthenticator, type NodeConnectionOptions } from '@nats-io/transport-node';
import type { Settings } from '#platform';

/** Apart from `_INBOX`, where agents listen for their acknowledgements and could otherwise read replies. */
export const INBOX_PREFIX = '_VOUCH';

function signInFrom({ username, password }: URL): NodeConnectionOptions {
  if (password) return { user: decodeURIComponent(username), pass: decodeURIComponent(password) };
  return username ? { token: decodeURIComponent(username) } : {};
}

/** The client gives Node no name for a server that it reaches by address, and Node then expects `localhost`. */
function identityCheck(urls: URL[]) {
  const unnamed = urls
    .map((url) => url.hostname.replace(/^\[|\]$/g, ''))
    .filter((host) => isIP(host) || host === 'localhost');
  return (name: string, certificate: PeerCertificate) => {
    const hosts = name === 'localhost' && unnamed.length > 0 ? unnamed : [name];
    const mismatches = hosts.map((host) => checkServerIdentity(host, certificate));
    return mismatches.every(Boolean) ? mismatches[0] : undefined;
  };
}

export function connectionOptions(service: string, { platform }: Settings): NodeConnectionOptions {
  const urls = platform.NATS_URL.split(',').map(
    (url) => new URL(url.includes('://') ? url.trim() : `nats://${url.trim()}`),
  );
  const files = {
    caFile: platform.VOUCH_NATS_CA_FILE,
    certFile: platform.VOUCH_NATS_CERT_FILE,
    keyFile: platform.VOUCH_NATS_KEY_FILE,
  };
  const needsTls = urls.some((url) => url.protocol === 'tls:') || Object.values(files).some(Boolean);
  const tls = { ...files, checkServerIdentity: identityCheck(urls) };
  const credsFile = platform.VOUCH_NATS_CREDS_FILE;
  return {
    name: `vouch-${service}`,
    servers: urls.map((url) => url.host),
    ...(urls[0] && signInFrom(urls[0])),
    ...(needsTls && { tls }),
    ...(credsFile && { authenticator: credsAuthenticator(readFileSync(credsFile)) }),
    inboxPrefix: INBOX_PREFIX,
    maxReconnectAttempts: -1,
    reconnectTimeWait: 250,
    ignoreAuthErrorAbort: true,
    pingInterval: 10_000,
    noAsyncTraces: true,
  };
}
