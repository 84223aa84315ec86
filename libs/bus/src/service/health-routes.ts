import type { FastifyInstance } from 'fastify';
import type { Health } from '#platform';

export function addHealthRoutes(http: FastifyInstance, health: Health): void {
  http.get('/healthz', () => ({ status: 'ok' }));
  http.get('/readyz', async (_request, reply) => {
    const notReady = await health.notReady();
    if (notReady.length === 0) return { status: 'ok' };
    return reply.code(503).send({ status: 'unavailable', not_ready: notReady });
  });
}
