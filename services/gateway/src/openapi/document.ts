import { OPERATION_TAGS, Problem, type Operation, type Route } from '#contracts';
import { inputSchema, type JsonSchema } from '../relay/input-schema.js';
import { API_ROOT, ROUTES } from '../relay/routes.js';
import { answerSchemas } from './answer-schemas.js';
import { EXAMPLES } from './examples.js';

const DESCRIPTION = `Long-term memory for AI agents that a company can trust.

Lists are \`{items, next_cursor}\`, and a filter that is repeated matches any of its values. Unknown fields and
parameters are refused. Answers may gain fields and enum values. Every failure is an RFC 9457 problem with a stable \`code\`.`;

const REFUSALS = {
  400: ['InvalidRequest', '`invalid_request`: `detail` names the field at fault.'],
  401: ['Unauthenticated', '`unauthenticated`: the credential is missing, wrong, expired or revoked.'],
  403: ['Forbidden', '`forbidden`: the caller may not do this.'],
  404: ['NotFound', '`not_found`: there is no such thing, or the caller may not see it.'],
  409: ['Conflict', '`conflict`: it exists already, or was changed by someone else.'],
  413: ['TooLarge', '`too_large`: `detail` gives the limit.'],
  422: ['Garbled', '`garbled`: the text is empty or unreadable.'],
  429: ['TooManyRequests', '`rate_limited`: wait for `Retry-After`. Or `quota_exceeded`.'],
  503: ['Unavailable', '`unavailable`: a service is down or overloaded. Try again.'],
} as const;
const WRITES_ONLY = ['409', '422'];

const SECURITY = { caller: [{ bearer: [] }], operator: [{ operator: [] }], none: [] };

const IDEMPOTENCY_KEY = {
  name: 'Idempotency-Key',
  in: 'header',
  description: 'Makes a retry safe: the same key with the same request has no second effect.',
  schema: { type: 'string', pattern: '^[\\x20-\\x7e]{1,255}$' },
};

const FILE: JsonSchema = { type: 'string', format: 'binary' };

type Properties = Record<string, JsonSchema>;

function requestBody(call: Operation, fields: Properties, required: string[]) {
  if (call.body === 'stream')
    return {
      content: { 'application/x-ndjson': { schema: FILE }, 'application/octet-stream': { schema: FILE } },
    };
  if (Object.keys(fields).length === 0) return undefined;
  const properties = call.item ? { items: { ...fields.items, items: inputSchema(call.item) } } : fields;
  const object = { type: 'object', additionalProperties: false };
  const { content, content_base64, ...besideFile } = fields;
  return {
    required: required.length > 0,
    content: {
      'application/json': { schema: { ...object, properties, required }, example: call.example },
      ...(call.body === 'multipart' && {
        'multipart/form-data': {
          schema: { ...object, properties: { file: FILE, ...besideFile }, required: ['file'] },
        },
      }),
    },
  };
}

function responses({ method, call }: Route, schema: JsonSchema | undefined) {
  const content = call.produces ? { [call.produces]: { schema: FILE } } : { 'application/json': { schema } };
  return Object.fromEntries([
    ...Object.entries(call.statuses ?? { 200: 'Done.' }).map(([status, description]) => [
      status,
      status === '204' ? { description } : { description, content },
    ]),
    ...Object.entries(REFUSALS)
      .filter(([status]) => method !== 'GET' || !WRITES_ONLY.includes(status))
      .map(([status, [name]]) => [status, { $ref: `#/components/responses/${name}` }]),
  ]);
}

function operation(route: Route, answer: JsonSchema | undefined) {
  const { call } = route;
  const input = inputSchema(call.input);
  const isRead = route.method === 'GET';
  const isInPath = (name: string) => route.path.includes(`{${name}}`);
  // The gateway pages a streamed answer, and splits a streamed body, itself.
  const fields = Object.entries(input.properties as Properties).filter(
    ([name]) => call.body !== 'stream' && !(call.produces && name === 'cursor'),
  );
  const parameters: object[] = fields
    .filter(([name]) => isRead || isInPath(name))
    .map(([name, { description, ...schema }]) => ({
      name,
      in: isInPath(name) ? 'path' : 'query',
      required: input.required?.includes(name) ?? false,
      description,
      schema,
    }));
  if (!isRead && call.auth !== 'none' && call.body !== 'stream')
    parameters.push({ $ref: '#/components/parameters/IdempotencyKey' });
  const bodyFields = Object.fromEntries(fields.filter(([name]) => !isInPath(name)));
  const required = input.required?.filter((name) => name in bodyFields) ?? [];
  return {
    operationId: route.id,
    tags: [call.tag],
    summary: call.summary,
    description: call.description,
    security: SECURITY[call.auth],
    parameters,
    requestBody: isRead ? undefined : requestBody(call, bodyFields, required),
    responses: responses(route, answer),
  };
}

export function openApiDocument() {
  const { schemas, components } = answerSchemas({
    problem: Problem,
    ...Object.fromEntries(ROUTES.map(({ id, call }) => [id, call.output])),
  });
  for (const [name, example] of Object.entries(EXAMPLES))
    components[name] = { ...components[name], examples: [example] };

  const paths: Record<string, Record<string, ReturnType<typeof operation>>> = {};
  for (const route of ROUTES)
    (paths[API_ROOT + route.path] ??= {})[route.method.toLowerCase()] = operation(route, schemas[route.id]);

  return {
    openapi: '3.1.0',
    info: {
      title: 'Vouch',
      version: '1',
      description: DESCRIPTION,
      license: { name: 'Apache-2.0', identifier: 'Apache-2.0' },
    },
    tags: OPERATION_TAGS.map((name) => ({ name })),
    paths,
    components: {
      schemas: components,
      parameters: { IdempotencyKey: IDEMPOTENCY_KEY },
      responses: Object.fromEntries(
        Object.values(REFUSALS).map(([name, description]) => [
          name,
          { description, content: { 'application/problem+json': { schema: schemas.problem } } },
        ]),
      ),
      securitySchemes: {
        bearer: { type: 'http', scheme: 'bearer', description: 'A key, or the token of a sign-in.' },
        operator: { type: 'http', scheme: 'bearer', description: 'The value of `VOUCH_OPERATOR_TOKEN`.' },
      },
    },
  };
}
