import type { z } from 'zod';
import { USUAL_DEADLINE_MS, type Call, type CallAuth, type ServiceName } from './call.js';

/** The sections of the reference page, in their order. */
export const OPERATION_TAGS = [
  'Recall',
  'Sources',
  'Memories',
  'Proposals',
  'People',
  'Access',
  'Upkeep',
  'Webhooks',
  'Transfer',
  'Operator',
] as const;

const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'] as const;
type Method = (typeof METHODS)[number];

/** How a route takes its body when that is not only JSON: as an upload, or as the unread stream. */
export type BodyKind = 'multipart' | 'stream';

/** How a call is offered over REST. */
interface Rest<Input extends z.ZodType, Output extends z.ZodType> {
  /** Its name in OpenAPI and the SDK. Default: the name that it is exported under. */
  id?: string;
  /** A method, and a path under `/api/v1` whose `{parameters}` are fields of the input. */
  route: `${Method} /${string}`;
  /** Marks a POST that changes nothing, so the SDK sends it with no idempotency key. */
  readOnly?: boolean;
  body?: BodyKind;
  /** Set when the answer is a file of this media type. */
  produces?: string;
  tag: (typeof OPERATION_TAGS)[number];
  summary: string;
  description?: string;
  /** The schema of one of `items`, for calls that parse them one by one. */
  item?: z.ZodType;
  /** A request's body. */
  example?: Partial<z.input<Input>>;
  /** What each status of success means. Default: 200. */
  statuses?: Record<number, string>;
  /** Picks the status, where there are several. */
  statusOf?(answer: z.output<Output>): number;
}

/** A call that users can make. Its REST route, its entry in OpenAPI and its SDK method are made from this. */
export interface Operation<
  Input extends z.ZodType = z.ZodType,
  Output extends z.ZodType = z.ZodType,
  Auth extends CallAuth = CallAuth,
>
  extends Call<Input, Output, Auth>, Rest<Input, Output> {}

interface Definition<Input extends z.ZodType, Output extends z.ZodType, Auth> extends Rest<Input, Output> {
  service: ServiceName;
  name: string;
  /** Default: `caller`. */
  auth?: Auth;
  input: Input;
  output: Output;
  deadlineMs?: number;
}

export function defineOperation<
  Input extends z.ZodType,
  Output extends z.ZodType,
  Auth extends CallAuth = 'caller',
>(definition: Definition<Input, Output, Auth>): Operation<Input, Output, Auth> {
  return { auth: 'caller' as Auth, deadlineMs: USUAL_DEADLINE_MS, ...definition };
}

/** The `statusOf` of a write that may create something, or be only proposed. */
export function statusOfWrite({ status, repeat }: { status: string; repeat?: boolean }): number {
  if (status === 'created') return 201;
  return status === 'pending_review' && !repeat ? 202 : 200;
}

export interface Route {
  id: string;
  method: Method;
  /** Under `/api/v1`, such as `/memories/{id}`. */
  path: string;
  call: Operation;
}

/** The routes of the operations that a module exports, by path and then by method. */
export function routesIn(exports: object): Route[] {
  return Object.entries(exports)
    .filter(([, value]) => Object.hasOwn(value, 'route'))
    .map(([name, call]: [string, Operation]) => {
      const [method, path] = call.route.split(' ') as [Method, string];
      return { id: call.id ?? name, method, path, call };
    })
    .sort((a, b) => a.path.localeCompare(b.path) || METHODS.indexOf(a.method) - METHODS.indexOf(b.method));
}
