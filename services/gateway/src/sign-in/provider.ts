import { Injectable } from '@nestjs/common';
import type { ClientAuth, Configuration } from 'openid-client';
import { KeyedHasher, Settings } from '#platform';
import { gatewaySettings } from '../settings.js';
import { scopesFor, vouchedAddress } from './vouched-address.js';

const TIMEOUT_SECONDS = 10;
const REDISCOVER_MS = 3_600_000;

// Loaded on first use, as most installations never need it.
const library = () => import('openid-client');

/**
 * The library's own escapes `-`, `_` and `.` too, and Google does not unescape. Left as they are, they read the same
 * to providers that do.
 */
const basicAuthentication =
  (secret: string): ClientAuth =>
  (_server, { client_id }, _body, headers) =>
    headers.set('authorization', `Basic ${btoa([client_id, secret].map(encodeURIComponent).join(':'))}`);

/** The company's OpenID provider: the authorization code flow, with PKCE and a nonce. */
@Injectable()
export class OidcProvider {
  /** On the public address, where the provider will send the browser back to. Null without a provider. */
  readonly startUrl: string | null;
  private readonly callbackUrl: string;
  private discovered?: { configuration: Configuration; at: number };

  constructor(
    private readonly hasher: KeyedHasher,
    private readonly settings: Settings,
  ) {
    this.startUrl = settings.read(gatewaySettings).VOUCH_OIDC_ISSUER
      ? `${settings.publicUrl}/auth/oidc/start`
      : null;
    this.callbackUrl = `${settings.publicUrl}/auth/oidc/callback`;
  }

  async authorizationUrl(state: string): Promise<string> {
    const oidc = await library();
    const { nonce, verifier } = this.secretsOf(state);
    const configuration = await this.configuration();
    return oidc.buildAuthorizationUrl(configuration, {
      redirect_uri: this.callbackUrl,
      scope: scopesFor(configuration.serverMetadata().issuer),
      state,
      nonce,
      code_challenge: await oidc.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
    }).href;
  }

  /** Redeems the code in the callback's query. Answers with the person's address if the provider vouches for it. */
  async verifiedEmail(state: string, query: URLSearchParams): Promise<string | undefined> {
    const oidc = await library();
    const configuration = await this.configuration();
    const { nonce, verifier } = this.secretsOf(state);
    const tokens = await oidc.authorizationCodeGrant(configuration, new URL(`?${query}`, this.callbackUrl), {
      expectedState: state,
      expectedNonce: nonce,
      pkceCodeVerifier: verifier,
    });
    const claims = tokens.claims();
    if (!claims) return undefined;
    const fetchUserInfo = async () =>
      configuration.serverMetadata().userinfo_endpoint
        ? oidc.fetchUserInfo(configuration, tokens.access_token, claims.sub)
        : {};
    return vouchedAddress(
      claims,
      fetchUserInfo,
      this.settings.read(gatewaySettings).VOUCH_OIDC_TRUSTED_DOMAINS,
    );
  }

  /** Derived, so that any replica can finish a sign-in that another began. */
  private secretsOf(state: string) {
    return {
      nonce: this.hasher.hash('oidc-nonce', state),
      verifier: this.hasher.hash('oidc-verifier', state),
    };
  }

  /** Found when first needed, so that a provider that is down does not keep Vouch from starting. */
  private async configuration(): Promise<Configuration> {
    if (this.discovered && Date.now() - this.discovered.at < REDISCOVER_MS)
      return this.discovered.configuration;
    const oidc = await library();
    const {
      VOUCH_OIDC_ISSUER = '',
      VOUCH_OIDC_CLIENT_ID = '',
      VOUCH_OIDC_CLIENT_SECRET: secret,
    } = this.settings.read(gatewaySettings);
    const issuer = new URL(VOUCH_OIDC_ISSUER);
    const configuration = await oidc.discovery(
      issuer,
      VOUCH_OIDC_CLIENT_ID,
      undefined,
      (server, ...request) => {
        const takesBasic =
          server.token_endpoint_auth_methods_supported?.includes('client_secret_basic') ?? true;
        const withSecret = takesBasic ? basicAuthentication : oidc.ClientSecretPost;
        return (secret ? withSecret(secret) : oidc.None())(server, ...request);
      },
      {
        timeout: TIMEOUT_SECONDS,
        execute: [
          oidc.enableNonRepudiationChecks,
          ...(issuer.protocol === 'http:' ? [oidc.allowInsecureRequests] : []),
        ],
      },
    );
    this.discovered = { configuration, at: Date.now() };
    return configuration;
  }
}
