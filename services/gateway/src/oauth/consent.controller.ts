import { Controller, Get, HttpCode, Post, Req } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import OAuth2Server from '@node-oauth/oauth2-server';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Narrowing, parseInput, recordConsent, VouchError, type ConsentRequest } from '#contracts';
import { hashCredential } from '#platform';
import { credentialOf } from '../relay/credential.js';
import { Relay } from '../relay/relay.js';
import { AuthorizationServer } from './authorization-server.js';
import { parametersIn } from './parameters.js';
import { destinationOf } from './redirect-uris.js';

const Decision = Narrowing.extend({ allow: z.boolean() });

/** Fixed words, so that a link cannot put its own on the page. */
const FAULTS = new Map([
  ['invalid_client', 'The application, or the address that it wants to return to, is not registered here.'],
  ['unsupported_response_type', 'The application must ask for an authorization code.'],
]);
const MALFORMED = 'The request is malformed. It needs a client_id, response_type=code and PKCE with S256.';

/** For the dashboard's consent page, which passes on the query of the authorization request. */
@Controller('oauth/consent')
export class ConsentController {
  constructor(
    private readonly relay: Relay,
    private readonly server: AuthorizationServer,
  ) {}

  @Get()
  @RouteConfig({ auth: 'caller' })
  async describe(@Req() request: FastifyRequest): Promise<ConsentRequest> {
    const { code } = await this.check(request);
    return { client_name: code.client.name, ...destinationOf(code.redirectUri) };
  }

  @Post()
  @HttpCode(200)
  @RouteConfig({ auth: 'caller' })
  async decide(@Req() request: FastifyRequest): Promise<{ redirect_to: string }> {
    const { allow, ...narrowing } = parseInput(Decision, request.body);
    const { code, state } = await this.check(request);
    const back = new URL(code.redirectUri);
    if (allow) {
      const consent = {
        ...narrowing,
        client_id: code.client.id,
        redirect_uri: code.redirectUri,
        code_challenge: code.codeChallenge,
        code_hash: hashCredential(code.authorizationCode),
      };
      await this.relay.ask(recordConsent, consent, { credential: credentialOf(request) });
      back.searchParams.set('code', code.authorizationCode);
    } else back.searchParams.set('error', 'access_denied');
    if (state) back.searchParams.set('state', state);
    back.searchParams.set('iss', this.server.issuer);
    return { redirect_to: back.href };
  }

  /** A faulty request is shown and never sent back: anyone may register, so that would be an open redirect. */
  private async check({ url }: FastifyRequest) {
    const refuse = (detail: string) => new VouchError('invalid_request', detail);
    try {
      const query = parametersIn(new URL(url, this.server.issuer).search);
      return { code: await this.server.check(query), state: query.state };
    } catch (error) {
      if (error instanceof OAuth2Server.OAuthError)
        throw refuse(error.name === 'invalid_target' ? error.message : (FAULTS.get(error.name) ?? MALFORMED));
      throw error instanceof VouchError && error.code === 'invalid_request' ? refuse(MALFORMED) : error;
    }
  }
}
