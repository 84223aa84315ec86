import { Injectable } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { VouchError, type SignedIn } from '#contracts';
import { KeyedHasher } from '#platform';
import { Cookies, sameText } from './cookies.js';

/** The dashboard's session: a sign-in token in a cookie. The gateway stores nothing. */
@Injectable()
export class Sessions {
  constructor(
    private readonly cookies: Cookies,
    private readonly hasher: KeyedHasher,
  ) {}

  open(reply: FastifyReply, { token, expires_at }: SignedIn): void {
    this.cookies.write(reply, 'session', token, new Date(expires_at));
  }

  close(reply: FastifyReply): void {
    this.cookies.clear(reply, 'session');
  }

  /** Only a page of this origin can read the answer that carries it. */
  csrfToken(request: FastifyRequest): string | null {
    const token = this.cookies.read(request, 'session');
    return token ? this.hasher.hash('csrf', token) : null;
  }

  /** The sign-in token, if the request has a session and did not come from another site. */
  tokenOf(request: FastifyRequest): string | undefined {
    const token = this.cookies.read(request, 'session');
    if (!token) return undefined;
    const { 'x-csrf-token': sent, 'sec-fetch-site': site = 'none' } = request.headers;
    // Reads leave receipts and audit entries, so a link on another site may not set one off either.
    const isOwnRead = ['GET', 'HEAD'].includes(request.method) && (site === 'same-origin' || site === 'none');
    if (isOwnRead || sameText(String(sent), this.hasher.hash('csrf', token))) return token;
    throw new VouchError(
      'forbidden',
      'X-CSRF-Token: is missing or is not that of this session. Reload the page.',
    );
  }
}
