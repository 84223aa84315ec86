import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { CallAuth } from '#contracts';
import { Log, type Settings } from '#platform';
import { credentialOf } from '../relay/credential.js';
import { RateLimits } from '../relay/rate-limits.js';
import { Relay } from '../relay/relay.js';
import { gatewaySettings } from '../settings.js';
import { configureBodies, limitBodies } from './bodies.js';
import { RouteMethods } from './methods.js';
import { methodNotAllowed, ProblemFilter, refuseMessage, refuseUrl } from './problems.js';
import { traceRequests } from './tracing.js';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** Routes that need a credential are refused without one, and rate-limited, before the body is read. */
    auth?: CallAuth;
  }
}

const LONGEST_HEAD_BYTES = 64 * 1024;
/** Longer than the slowest call. There is no limit on a whole request, as an import may be of any size. */
const LONGEST_SILENCE_MS = 180_000;

class GatewayAdapter extends FastifyAdapter {
  override registerParserMiddleware(): void {
    configureBodies(this.getInstance());
  }
}

export function createAdapter(settings: Settings): FastifyAdapter {
  const proxies = settings.read(gatewaySettings).VOUCH_TRUSTED_PROXIES;
  return new GatewayAdapter({
    http: { maxHeaderSize: LONGEST_HEAD_BYTES },
    connectionTimeout: LONGEST_SILENCE_MS,
    forceCloseConnections: true,
    return503OnClosing: false,
    trustProxy: proxies.length > 0 && proxies,
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 1000 },
    frameworkErrors: refuseUrl,
    clientErrorHandler: refuseMessage,
  });
}

export function configureHttp(app: NestFastifyApplication): void {
  const fastify = app.getHttpAdapter().getInstance();
  const limits = app.get(RateLimits);
  const methods = new RouteMethods(fastify);
  fastify.addHook('onRequest', (request, reply, done) => {
    const allowed = methods.insteadOf(request);
    if (allowed) void methodNotAllowed(reply, allowed);
    else done();
  });
  // After `onRequest`, where the dashboard turns its cookie into a bearer token, and before the body is read.
  fastify.addHook('preParsing', async (request, reply) => {
    const { auth } = request.routeOptions.config;
    reply.header('x-content-type-options', 'nosniff');
    if (auth) reply.header('cache-control', 'no-store');
    if (auth && auth !== 'none') await limits.admit(credentialOf(request));
  });
  limitBodies(fastify, app.get(Relay));
  traceRequests(fastify);
  app.useGlobalFilters(new ProblemFilter(app.get(Log)));
}
