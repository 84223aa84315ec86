import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';
import { hostOf, type AllowedHost } from '../../shared/index.js';

type Address = ipaddr.IPv4 | ipaddr.IPv6;

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');
const NAT64 = ipaddr.parseCIDR('64:ff9b::/96');
/** Azure's host agent, which has a public number but answers only its own machine. */
const AZURE_HOST = '168.63.129.16';

const within = (address: Address, range: [Address, number]) =>
  address.kind() === range[0].kind() && address.match(range);

function isPublic(address: Address): boolean {
  if (within(address, NAT64)) return isPublic(ipaddr.fromByteArray(address.toByteArray().slice(12)));
  if (address.range() !== 'unicast') return false;
  return address.kind() === 'ipv4' ? address.toString() !== AZURE_HOST : within(address, GLOBAL_IPV6);
}

function onPortOf(url: URL, allowed: AllowedHost[]): AllowedHost[] {
  const used = Number(url.port || (url.protocol === 'https:' ? 443 : 80));
  return allowed.filter(({ port = used }) => port === used);
}

export const isAllowedByName = (url: URL, allowed: AllowedHost[]): boolean =>
  onPortOf(url, allowed).some(({ name }) => name === hostOf(url));

/** The addresses of a host that needs no look-up. */
export function fixedAddresses(url: URL): string[] | undefined {
  const host = hostOf(url);
  if (isIP(host)) return [host];
  return /(^|\.)localhost$/.test(host) ? ['127.0.0.1', '::1'] : undefined;
}

/** Those of a host's addresses that a webhook may call: the public ones, and those that the operator allows. */
export function permittedAddresses(url: URL, addresses: string[], allowed: AllowedHost[]): string[] {
  if (isAllowedByName(url, allowed)) return addresses;
  const ranges = onPortOf(url, allowed).flatMap(({ range }) => (range ? [range] : []));
  return addresses.filter((text) => {
    const address = ipaddr.process(text);
    return isPublic(address) || ranges.some((range) => within(address, range));
  });
}
