import type { IncomingHttpHeaders } from 'node:http';
import { VouchError } from '#contracts';

export const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

const hostnameOf = (url: string) => (URL.canParse(url) ? new URL(url).hostname : '');

/** Keeps a web page from reaching a local Vouch, also through a name that it points at this machine. */
export function requireAllowedHosts({ host, origin }: IncomingHttpHeaders, allowed: Set<string>): void {
  const refuse = (header: string) =>
    new VouchError(
      'forbidden',
      `${header}: this name is not allowed. The operator can set VOUCH_PUBLIC_URL or VOUCH_MCP_ALLOWED_HOSTS.`,
    );
  if (!allowed.has(hostnameOf(`http://${host}`))) throw refuse('Host');
  if (origin !== undefined && !allowed.has(hostnameOf(origin))) throw refuse('Origin');
}
