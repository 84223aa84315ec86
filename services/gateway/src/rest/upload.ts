import { fastifyMultipart, type Multipart, type MultipartFile } from '@fastify/multipart';
import type { FastifyInstance, FastifyRequest, RouteOptions } from 'fastify';
import { VouchError, type Call } from '#contracts';
import { refuseField } from '../relay/failures.js';
import { coerceFields } from '../relay/input-schema.js';
import { LARGEST_BODY_BYTES, type Fields } from '../relay/json.js';

const MOST_PARTS = 32;

async function readParts(request: FastifyRequest): Promise<Multipart[]> {
  const parts: Multipart[] = [];
  try {
    for await (const part of request.parts()) {
      if (part.type === 'file') await part.toBuffer();
      parts.push(part);
    }
    return parts;
  } catch (error) {
    request.raw.unpipe();
    if (error instanceof VouchError) throw error;
    if (error instanceof request.server.multipartErrors.PrototypeViolationError)
      throw refuseField('request', 'has an unknown field, such as __proto__ or constructor');
    throw new VouchError(
      'invalid_request',
      `The multipart body is malformed, cut off or has more than ${MOST_PARTS} parts. Let your HTTP client set the boundary.`,
    );
  }
}

async function contentOf(file: MultipartFile): Promise<string> {
  if (file.fieldname !== 'file')
    throw refuseField(file.fieldname ?? '', 'upload the file as the field "file"');
  const bytes = await file.toBuffer();
  // What `curl -F file=call.vtt` sends when the `@` is forgotten.
  if (file.filename === undefined && bytes.length <= 255 && /^[^\s:]+\.\w{2,8}$/.test(bytes.toString()))
    throw refuseField('file', 'is a file name and not a file; with curl, put @ before it');
  return bytes.toString('base64');
}

/** An upload's fields, with the file as `content_base64`. */
async function fieldsOf(parts: Multipart[]): Promise<Fields> {
  const fields = new Map<string, string>();
  const add = (name = '', value: unknown) => {
    if (fields.has(name)) throw refuseField(name, 'may be given only once');
    // The plugin parses a part that is marked as JSON.
    fields.set(name, typeof value === 'string' ? value : JSON.stringify(value));
  };
  // Browsers send the fields that were left blank too.
  for (const part of parts) if (part.type === 'field' && part.value !== '') add(part.fieldname, part.value);

  const [file, another] = parts.filter((part) => part.type === 'file');
  if (another) throw refuseField('file', 'upload one file in each request');
  if (file) {
    add('content_base64', await contentOf(file));
    if (file.filename && !fields.has('filename')) add('filename', file.filename);
  } else if (!fields.has('content')) throw refuseField('file', 'is required');
  return Object.fromEntries(fields);
}

/** Adds a route that also takes its input as an upload. It has a scope of its own, so no other route does. */
export function addUploadRoute(fastify: FastifyInstance, route: RouteOptions, call: Call): void {
  fastify.register(async (scope) => {
    await scope.register(fastifyMultipart, {
      // `BodyLimits` bounds the size, of all the parts together.
      limits: { parts: MOST_PARTS, fileSize: Infinity, fieldSize: LARGEST_BODY_BYTES },
      isPartAFile: (field, _type, filename) => field === 'file' || filename !== undefined,
    });
    scope.addHook('preValidation', async (request) => {
      if (request.isMultipart())
        request.body = coerceFields(call.input, await fieldsOf(await readParts(request)));
    });
    scope.route(route);
  });
}
