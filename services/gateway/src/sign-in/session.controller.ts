import { Controller, Delete, Get, Header, HttpCode, Post, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { signIn, signOut } from '#contracts';
import { Log, nameError } from '#platform';
import { RateLimits } from '../relay/rate-limits.js';
import { Relay } from '../relay/relay.js';
import { OidcProvider } from './provider.js';
import { Sessions } from './sessions.js';

@Controller('auth/session')
export class SessionController {
  constructor(
    private readonly limits: RateLimits,
    private readonly log: Log,
    private readonly provider: OidcProvider,
    private readonly relay: Relay,
    private readonly sessions: Sessions,
  ) {}

  @Get()
  @Header('cache-control', 'no-store')
  describe(@Req() request: FastifyRequest) {
    return { oidc_url: this.provider.startUrl, csrf_token: this.sessions.csrfToken(request) };
  }

  /** Another site cannot post here, since a JSON body needs a preflight, and none is granted. */
  @Post()
  @HttpCode(204)
  async open(@Req() request: FastifyRequest, @Res({ passthrough: true }) reply: FastifyReply): Promise<void> {
    const attempt = () => this.relay.ask(signIn, request.body ?? {}, {});
    this.sessions.open(reply, await this.limits.signIn(request.ip, attempt));
  }

  /** The cookie is the token's only copy, so dropping it signs out even when governance cannot be told. */
  @Delete()
  @HttpCode(204)
  async close(
    @Req() request: FastifyRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<void> {
    const credential = this.sessions.tokenOf(request);
    if (!credential) return;
    this.sessions.close(reply);
    await this.relay
      .ask(signOut, {}, { credential })
      .catch((error: unknown) => this.log.warn('A sign-out was not recorded', { error: nameError(error) }));
  }
}
