import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';
import { z } from 'zod';

/** A name or a range of addresses, on any port unless it gives one. */
export interface AllowedHost {
  name?: string;
  range?: [ipaddr.IPv4 | ipaddr.IPv6, number];
  port?: number;
}

/** Without an IPv6 address's brackets, or a name's final dot. */
export const hostOf = (url: URL): string => url.hostname.replace(/^\[|\]$|\.$/g, '');

function parseEntry(entry: string): AllowedHost | undefined {
  if (isIP(entry.split('/')[0] ?? '') && ipaddr.isValidCIDR(entry)) return { range: ipaddr.parseCIDR(entry) };
  const withBrackets = isIP(entry) === 6 ? `[${entry}]` : entry;
  const [, host, digits] = /^(\[[\da-f:.]+\]|[\p{L}\d_.-]+)(?::(\d+))?$/iu.exec(withBrackets) ?? [];
  if (!host || !URL.canParse(`http://${withBrackets}`)) return undefined;
  const name = hostOf(new URL(`http://${host}`));
  const port = digits ? Number(digits) : undefined;
  if (!isIP(name)) return { name, port };
  const address = ipaddr.process(name);
  return { range: [address, address.toByteArray().length * 8], port };
}

export const allowedHostsSetting = z
  .string()
  .transform((list, context) =>
    (list.match(/[^\s,]+/g) ?? []).flatMap((entry, index) => {
      const allowed = parseEntry(entry);
      if (!allowed)
        context.addIssue(
          `entry ${index + 1} must be a name or an address, with a port or without, or a range such as 10.1.0.0/16`,
        );
      return allowed ?? [];
    }),
  )
  .optional();
