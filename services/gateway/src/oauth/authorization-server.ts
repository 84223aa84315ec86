import { Injectable } from '@nestjs/common';
import OAuth2Server from '@node-oauth/oauth2-server';
import { Settings } from '#platform';
import { Relay } from '../relay/relay.js';
import { createModel, GRANT_TYPES } from './model.js';
import type { Parameters } from './parameters.js';

const { InvalidRequestError, OAuthError, Request, Response } = OAuth2Server;

export const refusal = (name: string, message: string) => new OAuthError(message, { name, code: 400 });

/** The library wraps what a model throws, and an outage must stay one. */
function unwrap(error: unknown): never {
  throw error instanceof OAuth2Server.ServerError ? (error.inner ?? error) : error;
}

/** Clients are public and prove themselves by PKCE. OAuth's `scope` is ignored: the person chooses Vouch's scopes. */
@Injectable()
export class AuthorizationServer {
  readonly issuer: string;
  readonly resource: string;
  private readonly library: OAuth2Server;

  constructor(relay: Relay, { publicUrl }: Settings) {
    this.issuer = publicUrl;
    this.resource = `${publicUrl}/mcp`;
    this.library = new OAuth2Server({
      model: createModel(relay),
      requirePKCE: true,
      allowEmptyState: true,
      requireClientAuthentication: Object.fromEntries(GRANT_TYPES.map((type) => [type, false])),
      // The person is authenticated by governance, when it records the consent.
      authenticateHandler: { handle: () => ({}) },
    });
  }

  /** Checks an authorization request and drafts its code. Nothing is stored. */
  async check({ scope, resource, ...query }: Parameters) {
    this.requireOwn(resource);
    const request = new Request({ method: 'GET', headers: {}, query });
    const code = await this.library.authorize(request, new Response()).catch(unwrap);
    if (!/^[\w-]{43}$/.test(code.codeChallenge ?? ''))
      throw new InvalidRequestError('Invalid parameter: `code_challenge` must be a SHA-256 in base64url');
    return code;
  }

  async exchange({ scope, resource, ...body }: Parameters, authorization?: string): Promise<unknown> {
    this.requireOwn(resource);
    const form = { 'content-type': 'application/x-www-form-urlencoded', 'transfer-encoding': 'chunked' };
    const request = new Request({ method: 'POST', headers: { ...form, authorization }, query: {}, body });
    const response = new Response();
    await this.library.token(request, response).catch(unwrap);
    return response.body;
  }

  private requireOwn(resource = this.resource): void {
    const normal = (uri: string) => URL.canParse(uri) && new URL(uri).href.replace(/\/$/, '');
    if (normal(resource) !== normal(this.resource))
      throw refusal('invalid_target', `The resource must be ${this.resource}`);
  }
}
