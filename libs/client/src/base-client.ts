import type { Page } from '#contracts';
import { paged, type Paged } from './paging.js';
import { requestFor, type Route } from './route.js';
import { readJson, Transport, type RequestOptions, type VouchOptions } from './transport.js';

/** What the generated methods send their requests with. */
export class BaseClient {
  protected readonly transport: Transport;

  constructor(options: VouchOptions = {}) {
    this.transport = new Transport(options);
  }

  get url(): string {
    return this.transport.url;
  }

  protected async ask<Answer>(route: Route, input: object = {}, options: RequestOptions = {}) {
    return this.transport.send(requestFor(route, input), options, readJson<Answer>);
  }

  protected list<Answer extends Page<unknown>>(
    route: Route,
    input?: object,
    options?: RequestOptions,
  ): Paged<Answer> {
    const pageAt = (cursor: string) => this.ask<Answer>(route, { ...input, cursor }, options);
    return paged(this.ask<Answer>(route, input, options), pageAt);
  }
}
