import type { FastifyInstance, FastifyRequest, HTTPMethods } from 'fastify';

const METHODS: HTTPMethods[] = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'];

/** Which methods a path has, for answering 405. */
export class RouteMethods {
  private readonly byFixedPath = new Map<string, string[]>();

  constructor(private readonly fastify: FastifyInstance) {
    fastify.addHook('onRoute', ({ url, method }) => {
      if (!/[:*]/.test(url)) this.byFixedPath.set(url, [this.byFixedPath.get(url) ?? [], method].flat());
    });
  }

  /** The methods to use instead, when the request's own is wrong. `PATCH /memories/batch` is no edit of "batch". */
  insteadOf({ url, method, is404 }: FastifyRequest): string[] | undefined {
    const allowed =
      this.byFixedPath.get(url.split('?', 1)[0] ?? url) ??
      (is404 ? METHODS.filter((other) => this.fastify.findRoute({ method: other, url }) !== null) : []);
    return allowed.length > 0 && !allowed.includes(method) ? allowed : undefined;
  }
}
