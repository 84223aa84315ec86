import { randomBytes } from 'node:crypto';
import { Controller, Get, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { signInVerified, Slug, VouchError } from '#contracts';
import { Log, nameError } from '#platform';
import { RateLimits } from '../relay/rate-limits.js';
import { Relay } from '../relay/relay.js';
import { Cookies } from './cookies.js';
import { localPath } from './local-path.js';
import { OidcProvider } from './provider.js';
import { Sessions } from './sessions.js';

const ATTEMPT_MS = 15 * 60_000;

/** What the browser keeps while it is at the provider. */
interface Attempt {
  state: string;
  next: string;
  workspace?: string;
  expires: number;
}

/** The sign-in page has words for each. */
type Reason = 'denied' | 'expired' | 'not_invited' | 'unavailable' | 'unverified';

const signInPage = (error: Reason, next = '/') => `/sign-in?${new URLSearchParams({ error, next })}`;

const queryOf = ({ url }: FastifyRequest) => new URLSearchParams(/\?.*/s.exec(url)?.[0]);

const redirect = (reply: FastifyReply, url: string) =>
  reply.header('cache-control', 'no-store').redirect(url, 303);

@Controller('auth/oidc')
export class OidcController {
  constructor(
    private readonly cookies: Cookies,
    private readonly limits: RateLimits,
    private readonly log: Log,
    private readonly provider: OidcProvider,
    private readonly relay: Relay,
    private readonly sessions: Sessions,
  ) {}

  @Get('start')
  async start(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    if (!this.provider.startUrl)
      throw new VouchError('not_found', 'No company sign-in is set up. Use your password.');
    const query = queryOf(request);
    const next = localPath(query.get('next'));
    const workspace = Slug.optional().safeParse(query.get('workspace') ?? undefined);
    if (!workspace.success) return void redirect(reply, signInPage('not_invited', next));

    const state = randomBytes(32).toString('base64url');
    const attempt: Attempt = { state, next, workspace: workspace.data, expires: Date.now() + ATTEMPT_MS };
    this.cookies.write(
      reply,
      'oidc',
      Buffer.from(JSON.stringify(attempt)).toString('base64url'),
      new Date(attempt.expires),
    );
    redirect(
      reply,
      await this.provider.authorizationUrl(state).catch((error: unknown) => this.failed(error, next)),
    );
  }

  @Get('callback')
  async callback(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    const query = queryOf(request);
    const cookie = this.cookies.read(request, 'oidc');
    const attempt = cookie ? (JSON.parse(Buffer.from(cookie, 'base64url').toString()) as Attempt) : undefined;
    if (!attempt || attempt.state !== query.get('state') || attempt.expires < Date.now())
      return void redirect(reply, signInPage('expired', attempt?.next));

    this.cookies.clear(reply, 'oidc');
    const finishing = this.limits.signIn(request.ip, () => this.finish(attempt, query, reply));
    redirect(reply, await finishing.catch((error: unknown) => this.failed(error, attempt.next)));
  }

  private async finish({ state, next, workspace }: Attempt, query: URLSearchParams, reply: FastifyReply) {
    if (query.get('error') === 'access_denied') return signInPage('denied', next);
    const email = await this.provider.verifiedEmail(state, query);
    if (!email) return signInPage('unverified', next);
    this.sessions.open(reply, await this.relay.ask(signInVerified, { email, workspace }, {}));
    return next;
  }

  private failed(error: unknown, next: string): string {
    if (error instanceof VouchError && ['unauthenticated', 'invalid_request'].includes(error.code))
      return signInPage('not_invited', next);
    // The protocol's own code, such as `invalid_client`, tells the operator which setting is wrong.
    const { error: code, cause } = Object(error) as { error?: unknown; cause?: unknown };
    this.log.warn('Company sign-in failed', {
      error: nameError(error),
      cause: cause instanceof Error ? nameError(cause) : undefined,
      provider_error: typeof code === 'string' ? /^\w{1,64}$/.exec(code)?.[0] : undefined,
    });
    return signInPage('unavailable', next);
  }
}
