import { lookup, Resolver } from 'node:dns/promises';
import { hostOf, type AllowedHost } from '../../shared/index.js';
import { fixedAddresses, isAllowedByName, permittedAddresses } from './address-guard.js';

export const NOT_ALLOWED =
  'leads to a loopback or private address. Whoever runs Vouch can allow it in VOUCH_WEBHOOK_ALLOWED_HOSTS.';

export class PrivateAddress extends Error {
  override readonly name = 'PrivateAddress';
}

export type Resolve = (host: string) => Promise<string[]>;

const DNS_DEADLINE_MS = 4000;

/** Asks DNS itself. The system's resolver has two threads, which dead names would take from Postgres and NATS. */
export async function askDns(host: string, resolver = new Resolver({ timeout: 1000 })): Promise<string[]> {
  const timer = setTimeout(() => resolver.cancel(), DNS_DEADLINE_MS);
  const answers = await Promise.allSettled([resolver.resolve4(host), resolver.resolve6(host)]);
  clearTimeout(timer);
  return answers.flatMap((answer) => (answer.status === 'fulfilled' ? answer.value : []));
}

/** For the operator's own names, which may need the hosts file or a search domain. */
const askSystem: Resolve = async (host) =>
  (await lookup(host, { all: true }).catch(() => [])).map(({ address }) => address);

/** Where a webhook may connect now: nowhere if its name is not found. Throws if it has only refused addresses. */
export async function findAddresses(url: URL, allowed: AllowedHost[], resolve?: Resolve): Promise<string[]> {
  resolve ??= isAllowedByName(url, allowed) ? askSystem : askDns;
  const found = fixedAddresses(url) ?? (await resolve(hostOf(url)));
  const permitted = permittedAddresses(url, found, allowed);
  if (found.length > 0 && permitted.length === 0) throw new PrivateAddress();
  return permitted;
}
