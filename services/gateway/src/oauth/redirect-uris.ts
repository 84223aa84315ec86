import { z } from 'zod';
import { LOOPBACK } from '../mcp/allowed-hosts.js';

/** Schemes that a browser handles itself. Any other belongs to an installed application, such as `cursor:`. */
const BROWSER_SCHEME =
  /^(https?|wss?|ftp|file|filesystem|javascript|vbscript|data|blob|about|view-source|intent):$/;

const isLoopback = ({ protocol, hostname }: URL) => protocol === 'http:' && LOOPBACK.includes(hostname);

function isSafe(uri: string): boolean {
  // Parsers disagree on backslashes and spaces, and a fragment would hide the answer.
  if (!/^[\x21-\x7e]+$/.test(uri) || /[\\#]/.test(uri) || !URL.canParse(uri)) return false;
  const url = new URL(uri);
  if (url.username || url.password) return false;
  return url.protocol === 'https:' || isLoopback(url) || !BROWSER_SCHEME.test(url.protocol);
}

export const RedirectUri = z
  .string()
  .max(500)
  .refine(isSafe, "must be HTTPS, HTTP on loopback or an application's own scheme, with no user or fragment");

/** Exactly, except that a program on loopback takes whichever port is free (RFC 8252). */
export function isRegistered(uri: string, registered: string[]): boolean {
  const comparable = (one: string) =>
    isLoopback(new URL(one)) ? Object.assign(new URL(one), { port: '' }).href : one;
  return RedirectUri.safeParse(uri).success && registered.map(comparable).includes(comparable(uri));
}

/** Where the answer goes, as the consent page shows it. An application's "host" proves nothing, so it is left out. */
export function destinationOf(uri: string) {
  const url = new URL(uri);
  const isWeb = url.protocol.startsWith('http') && BROWSER_SCHEME.test(url.protocol);
  return { redirect_host: isWeb ? url.host : `${url.protocol}//`, local: !isWeb || isLoopback(url) };
}
