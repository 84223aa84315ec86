import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { fastifyStatic } from '@fastify/static';
import { Module, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyReply } from 'fastify';
import { VouchError } from '#contracts';

/** Where `npm run build` puts the bundle, from this file's place in dist/. */
const BUNDLE = fileURLToPath(new URL('../../../dashboard/', import.meta.url));

/** Listed, so that any other path is still answered with a problem document. */
const PAGE_PATHS = [
  '/',
  '/sign-in',
  '/consent',
  '/inbox/:id?',
  '/flagged',
  '/conflicts',
  '/memories/:id?',
  '/briefs',
  '/end-users',
  '/overview',
  '/agents/:action?',
  '/people',
  '/audit',
];

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "font-src 'self'",
  "connect-src 'self'",
  "form-action 'self'",
  "base-uri 'none'",
  "frame-ancestors 'none'",
].join('; ');

async function sendPage(reply: FastifyReply): Promise<FastifyReply> {
  const page = await readFile(join(BUNDLE, 'index.html')).catch((cause: unknown) => {
    throw new VouchError('unavailable', 'The dashboard is not built. Run "npm run build".', { cause });
  });
  return reply
    .type('text/html; charset=utf-8')
    .headers({
      'cache-control': 'no-store',
      'content-security-policy': CONTENT_SECURITY_POLICY,
      'referrer-policy': 'no-referrer',
    })
    .send(page);
}

@Module({})
export class DashboardModule implements OnModuleInit {
  constructor(private readonly host: HttpAdapterHost<FastifyAdapter>) {}

  onModuleInit(): void {
    const fastify = this.host.httpAdapter.getInstance();
    for (const path of PAGE_PATHS) fastify.get(path, (_request, reply) => sendPage(reply));
    // An asset's name holds a hash of its content, so it may be cached for good.
    fastify.register(fastifyStatic, {
      root: join(BUNDLE, 'assets'),
      prefix: '/assets/',
      preCompressed: true,
      immutable: true,
      maxAge: '1y',
      index: false,
      decorateReply: false,
    });
  }
}
