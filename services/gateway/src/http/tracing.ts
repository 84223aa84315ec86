import { context, SpanStatusCode } from '@opentelemetry/api';
import type { FastifyInstance } from 'fastify';
import { contextFrom, openSpan, SpanKind } from '#platform';

/** A span for each API request, under the caller's `traceparent`. It is named by the route, as a URL may hold text. */
export function traceRequests(fastify: FastifyInstance): void {
  // After the body is read, because the trace's context would not survive the reading.
  fastify.addHook('preHandler', (request, reply, done) => {
    const route = request.routeOptions.url;
    if (!route || !/^\/(api|mcp)/.test(route)) return done();
    const attributes = { 'http.request.method': request.method, 'http.route': route };
    const parent = contextFrom(request.headers.traceparent);
    const { span, within } = openSpan(
      `${request.method} ${route}`,
      { kind: SpanKind.SERVER, attributes },
      parent,
    );
    reply.raw.once('close', () => {
      span.setAttribute('http.response.status_code', reply.statusCode);
      if (reply.statusCode >= 500) span.setStatus({ code: SpanStatusCode.ERROR });
      span.end();
    });
    context.with(within, done);
  });
}
