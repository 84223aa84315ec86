import { applyDecorators, HttpCode } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import type { z } from 'zod';
import type { Call, CallAuth, CallInput } from '#contracts';
import type { BodyKind } from '../http/bodies.js';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** Routes that need a credential are refused without one, and rate-limited, before the body is read. */
    auth?: CallAuth;
  }
}

export const API_ROOT = 'api/v1';
export const OPERATION = Symbol('operation');

interface Details<C extends Call> {
  description?: string;
  /** What each status of success means. The first is sent unless the handler picks another. Default: 200. */
  answers?: [status: number, meaning: string][];
  example?: Partial<CallInput<C>>;
  /** The schema of one of `items`, for calls that parse them one by one. */
  item?: z.ZodType;
  body?: BodyKind;
  /** Set when the answer is a file of this media type. */
  produces?: string;
}

export interface OperationSpec extends Details<Call> {
  call: Call;
  summary: string;
}

/** Ties a route to the call that it relays. The OpenAPI document is made from these. */
export function Operation<C extends Call>(
  call: C,
  summary: string,
  details: Details<C> = {},
): MethodDecorator {
  return applyDecorators(
    HttpCode(details.answers?.[0]?.[0] ?? 200),
    RouteConfig({ auth: call.auth, body: details.body }),
    Reflect.metadata(OPERATION, { call, summary, ...details }),
  );
}
