import { timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { KeyedHasher, Settings } from '#platform';

type CookieName = 'session' | 'oidc';

export function sameText(one: string, other: string): boolean {
  const [first, second] = [Buffer.from(one), Buffer.from(other)];
  return first.length === second.length && timingSafeEqual(first, second);
}

/** Cookies that no script can read and that only this installation, on any replica, can have made. */
@Injectable()
export class Cookies {
  private readonly secure: boolean;
  private readonly prefix: string;

  constructor(
    private readonly hasher: KeyedHasher,
    settings: Settings,
  ) {
    this.secure = new URL(settings.publicUrl).protocol === 'https:';
    // Browsers share cookies between ports, so two installations on one host need names of their own.
    this.prefix = `${this.secure ? '__Host-' : ''}vouch_${hasher.hash('cookie-name').slice(0, 6)}_`;
  }

  read(request: FastifyRequest, name: CookieName): string | undefined {
    const cookie = request.server.parseCookie(request.headers.cookie ?? '')[this.prefix + name] ?? '';
    const [, signature = '', value = ''] = /^(\w+)\.(.*)$/s.exec(cookie) ?? [];
    return value && sameText(signature, this.hasher.hash('cookie', name, value)) ? value : undefined;
  }

  write(reply: FastifyReply, name: CookieName, value: string, expires: Date): void {
    const maxAge = Math.ceil((expires.getTime() - Date.now()) / 1000);
    this.send(reply, name, `${this.hasher.hash('cookie', name, value)}.${value}`, maxAge);
  }

  clear(reply: FastifyReply, name: CookieName): void {
    this.send(reply, name, '', 0);
  }

  private send(reply: FastifyReply, name: CookieName, value: string, maxAge: number): void {
    // Lax, because the provider's redirect comes from another site and must bring the cookie along.
    const options = { path: '/', httpOnly: true, sameSite: 'lax', secure: this.secure, maxAge } as const;
    reply.header('set-cookie', reply.server.serializeCookie(this.prefix + name, value, options));
  }
}
