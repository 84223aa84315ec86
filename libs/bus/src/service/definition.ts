import type { DynamicModule, Type } from '@nestjs/common';
import type { FastifyAdapter, NestFastifyApplication } from '@nestjs/platform-fastify';
import type { z } from 'zod';
import type { ServiceName } from '#contracts';
import type { Settings, Store } from '#platform';

/**
 * A service's module may inject `Settings`, `Log`, `Metrics`, `KeyedHasher`, `Chores`, `Health`, `Conditions` and `Calls`; with a
 * store also `Database`, `Callers`, `Outbox` and `IdempotentWrites`.
 */
export interface ServiceDefinition {
  name: ServiceName;
  module: Type | DynamicModule;
  /** Its own settings, checked before anything starts. */
  settings?: z.ZodObject;
  /** Its schema is named after it, and gets an outbox. */
  store?: Store;
  /** For a service that serves more than health over HTTP. */
  http?: {
    adapter?(settings: Settings): FastifyAdapter;
    /** Runs before the application starts, for plugins and further transports. */
    configure?(app: NestFastifyApplication, settings: Settings): Promise<void> | void;
  };
}
