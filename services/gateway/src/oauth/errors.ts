import { Catch, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import OAuth2Server from '@node-oauth/oauth2-server';
import type { FastifyReply } from 'fastify';
import { Log } from '#platform';
import { toVouchError } from '../relay/failures.js';
import { retryAfterSeconds } from '../relay/rate-limits.js';

/** OAuth clients read RFC 6749's errors, not problem documents. */
@Catch()
export class OAuthErrorFilter implements ExceptionFilter {
  constructor(private readonly log: Log) {}

  catch(error: unknown, host: ArgumentsHost): void {
    const reply = host.switchToHttp().getResponse<FastifyReply>().header('cache-control', 'no-store');
    if (error instanceof OAuth2Server.OAuthError) {
      if (error.code === 401) reply.header('www-authenticate', 'Basic realm="Vouch"');
      return void reply.status(error.code).send({ error: error.name, error_description: error.message });
    }
    const failure = toVouchError(error, this.log);
    const { status, detail } = failure.toProblem();
    const wait = retryAfterSeconds(failure);
    if (wait) reply.header('retry-after', wait);
    const lasting = status < 500 ? 'invalid_request' : 'server_error';
    reply
      .status(status)
      .send({ error: wait ? 'temporarily_unavailable' : lasting, error_description: detail });
  }
}
