import { Module, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyRequest, HTTPMethods } from 'fastify';
import { VouchError } from '#contracts';
import { credentialOf } from '../relay/credential.js';
import { isFields, type Fields } from '../relay/json.js';
import { RelayModule } from '../relay/relay.module.js';
import { Relay } from '../relay/relay.js';
import { add } from './add.js';
import { deleteAll, deleteEntity, deleteOne, update } from './change.js';
import { getEvent } from './events.js';
import type { Ask, Handler } from './exchange.js';
import { get, getAll, history, ping, search } from './read.js';

const ROUTES: [HTTPMethods, string, Handler][] = [
  ['GET', '/v1/ping/', ping],
  ['POST', '/v3/memories/add/', add],
  ['POST', '/v3/memories/search/', search],
  ['POST', '/v3/memories/', getAll],
  ['GET', '/v1/event/:id/', getEvent],
  ['GET', '/v1/memories/:id/', get],
  ['GET', '/v1/memories/:id/history/', history],
  ['PUT', '/v1/memories/:id/', update],
  ['DELETE', '/v1/memories/:id/', deleteOne],
  ['DELETE', '/v1/memories/', deleteAll],
  ['DELETE', '/v2/entities/:type/:name/', deleteEntity],
];

async function acceptTokenScheme({ headers }: FastifyRequest): Promise<void> {
  headers.authorization &&= headers.authorization.replace(/^Token /i, 'Bearer ');
}

function fieldsOf({ body = {}, query, params }: FastifyRequest): Fields {
  if (!isFields(body)) throw new VouchError('invalid_request', 'The body must be a JSON object.');
  return { ...body, ...(query as Fields), ...(params as Fields) };
}

/** mem0's hosted API. It only translates: the services that it asks apply every rule. */
@Module({ imports: [RelayModule] })
export class Mem0Module implements OnModuleInit {
  constructor(
    private readonly host: HttpAdapterHost<FastifyAdapter>,
    private readonly relay: Relay,
  ) {}

  onModuleInit(): void {
    for (const [method, url, answer] of ROUTES) {
      this.host.httpAdapter.getInstance().route({
        method,
        url,
        config: { auth: 'caller' },
        onRequest: acceptTokenScheme,
        handler: (request) => {
          const ask: Ask = (call, input) =>
            this.relay.ask(call, input, { credential: credentialOf(request) });
          return answer(ask, fieldsOf(request));
        },
      });
    }
  }
}
