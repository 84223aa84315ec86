import { fastifyCookie } from '@fastify/cookie';
import { Module, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyAdapter } from '@nestjs/platform-fastify';
import { RelayModule } from '../relay/relay.module.js';
import { Cookies } from './cookies.js';
import { OidcController } from './oidc.controller.js';
import { OidcProvider } from './provider.js';
import { SessionController } from './session.controller.js';
import { Sessions } from './sessions.js';

@Module({
  imports: [RelayModule],
  controllers: [SessionController, OidcController],
  providers: [Cookies, OidcProvider, Sessions],
})
export class SignInModule implements OnModuleInit {
  constructor(
    private readonly host: HttpAdapterHost<FastifyAdapter>,
    private readonly sessions: Sessions,
  ) {}

  /** On the REST routes that take a caller, a session stands in for the `Authorization` header. */
  onModuleInit(): void {
    const fastify = this.host.httpAdapter.getInstance();
    fastify.register(fastifyCookie, { hook: false });
    fastify.addHook('onRequest', async (request) => {
      const { headers } = request;
      if (headers.authorization || !headers.cookie || request.routeOptions.config.auth !== 'caller') return;
      const token = this.sessions.tokenOf(request);
      if (token) headers.authorization = `Bearer ${token}`;
    });
  }
}
