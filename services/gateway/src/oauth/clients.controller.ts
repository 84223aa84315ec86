import { Controller, Header, HttpCode, Post, Req, UseFilters } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Id, OAuthClient, parseInput, registerOAuthClient, revokeGrant, VouchError } from '#contracts';
import { hashCredential } from '#platform';
import { parseJson } from '../relay/json.js';
import { RateLimits } from '../relay/rate-limits.js';
import { Relay } from '../relay/relay.js';
import { AuthorizationServer, refusal } from './authorization-server.js';
import { OAuthErrorFilter } from './errors.js';
import { GRANT_TYPES } from './model.js';
import { bodyOf, parametersIn } from './parameters.js';
import { RedirectUri } from './redirect-uris.js';

/** RFC 7591 has a server ignore the metadata that it does not use. */
const Registration = z.object({
  // Invisible characters could reorder the words round the name on the consent page.
  client_name: z
    .string()
    .transform((name) => name.replace(/\p{Cf}/gu, ''))
    .pipe(OAuthClient.shape.name)
    .nullish(),
  redirect_uris: z.array(RedirectUri).min(1).max(10),
});

const Revocation = z.object({ token: z.string(), client_id: Id });

function registrationIn(body: string) {
  try {
    return parseInput(Registration, parseJson(body));
  } catch (error) {
    if (!(error instanceof VouchError)) throw error;
    const aboutUris = error.message.startsWith('redirect_uris');
    throw refusal(aboutUris ? 'invalid_redirect_uri' : 'invalid_client_metadata', error.message);
  }
}

/** The endpoints that a client calls itself. */
@Controller('oauth')
@UseFilters(OAuthErrorFilter)
export class OAuthClientsController {
  constructor(
    private readonly limits: RateLimits,
    private readonly relay: Relay,
    private readonly server: AuthorizationServer,
  ) {}

  @Post('register')
  @RouteConfig({ body: 'stream' })
  async register(@Req() request: FastifyRequest) {
    const { client_name, redirect_uris } = registrationIn(await this.admit(request));
    const name = client_name ?? 'Unnamed client';
    const { id } = await this.relay.ask(registerOAuthClient, { name, redirect_uris }, {});
    return {
      client_id: id,
      client_name: name,
      redirect_uris,
      grant_types: GRANT_TYPES,
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    };
  }

  @Post('token')
  @HttpCode(200)
  @Header('cache-control', 'no-store')
  @RouteConfig({ body: 'stream' })
  async token(@Req() request: FastifyRequest) {
    return this.server.exchange(parametersIn(await this.admit(request)), request.headers.authorization);
  }

  /** RFC 7009: an unknown token is no error. */
  @Post('revoke')
  @HttpCode(200)
  @RouteConfig({ body: 'stream' })
  async revoke(@Req() request: FastifyRequest): Promise<void> {
    const { token, client_id } = parseInput(Revocation, parametersIn(await this.admit(request)));
    await this.relay.ask(revokeGrant, { client_id, hash: hashCredential(token) }, {});
  }

  /** There is no credential yet, so the rate limit is the address's. Gives the body. */
  private async admit(request: FastifyRequest): Promise<string> {
    const body = await bodyOf(request);
    await this.limits.admit(`oauth ${request.ip}`);
    return body;
  }
}
