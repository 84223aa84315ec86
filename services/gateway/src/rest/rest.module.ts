import { Module, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyAdapter } from '@nestjs/platform-fastify';
import type { RouteOptions } from 'fastify';
import { ReferenceController } from '../reference/reference.controller.js';
import { RelayModule } from '../relay/relay.module.js';
import { API_ROOT, ROUTES } from '../relay/routes.js';
import { RestHandler } from './handler.js';
import { addUploadRoute } from './upload.js';

@Module({ imports: [RelayModule], controllers: [ReferenceController], providers: [RestHandler] })
export class RestModule implements OnModuleInit {
  constructor(
    private readonly host: HttpAdapterHost<FastifyAdapter>,
    private readonly handler: RestHandler,
  ) {}

  onModuleInit(): void {
    const fastify = this.host.httpAdapter.getInstance();
    for (const { method, path, call } of ROUTES) {
      const route: RouteOptions = {
        method,
        url: API_ROOT + path.replace(/\{(\w+)\}/g, ':$1'),
        config: { auth: call.auth, body: call.body },
        handler: (request, reply) => this.handler.answer(call, request, reply),
      };
      if (call.body === 'multipart') addUploadRoute(fastify, route, call);
      else fastify.route(route);
    }
  }
}
