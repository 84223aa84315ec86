import { isIP } from 'node:net';
import { z } from 'zod';
import { companySignInSettings, portSetting, wholeNumberSetting } from '#platform';

const listSetting = (item: z.ZodString) =>
  z
    .string()
    .default('')
    .transform((list) => list.split(/[\s,]+/).filter(Boolean))
    .pipe(z.array(item));

function isAddressOrRange(entry: string): boolean {
  const [, address = '', bits = '1'] = /^([^/]+)(?:\/(\d+))?$/.exec(entry) ?? [];
  const version = isIP(address);
  return version > 0 && Number(bits) > 0 && Number(bits) <= (version === 4 ? 32 : 128);
}

export const gatewaySettings = z
  .object({
    VOUCH_RATE_LIMIT: wholeNumberSetting(30_000).describe(
      'Requests a minute per credential and gateway replica. 0 turns it off, and the limit on failed sign-ins per address too.',
    ),
    VOUCH_TRUSTED_PROXIES: listSetting(
      z.string().refine(isAddressOrRange, 'must be IP addresses or CIDR ranges, separated by commas'),
    ).describe('The proxies whose `X-Forwarded-For` is believed, as addresses or CIDR ranges.'),
    VOUCH_MCP_ALLOWED_HOSTS: listSetting(
      z
        .string()
        .toLowerCase()
        .regex(/^([\w.-]+|\[[\da-f:]+\])$/, 'must be host names with no scheme or port, separated by commas'),
    ).describe(
      'Names that `Host` and `Origin` may have on `/mcp`, besides loopback and that of `VOUCH_PUBLIC_URL`.',
    ),
    VOUCH_GRPC_PORT: portSetting(7701).describe('The gRPC port.'),
    VOUCH_GRPC_CERT_FILE: z
      .string()
      .optional()
      .describe('A PEM certificate chain. Set, gRPC is served over TLS.'),
    VOUCH_GRPC_KEY_FILE: z.string().optional().describe("That certificate's key."),
    ...companySignInSettings.shape,
    VOUCH_OIDC_CLIENT_ID: z.string().optional().describe("Vouch's client id at that provider."),
    VOUCH_OIDC_CLIENT_SECRET: z.string().optional().describe('Its secret. Unset for a public client.'),
    VOUCH_OIDC_TRUSTED_DOMAINS: listSetting(
      z
        .string()
        .toLowerCase()
        .regex(/^[a-z\d-]+(\.[a-z\d-]+)+$/, 'must be domains such as example.com, separated by commas'),
    ).describe('Email domains whose addresses count as verified when the provider does not say.'),
  })
  .refine((values) => !values.VOUCH_OIDC_ISSUER || values.VOUCH_OIDC_CLIENT_ID, {
    path: ['VOUCH_OIDC_CLIENT_ID'],
    error: 'must be set when VOUCH_OIDC_ISSUER is',
  });
