import type { Call } from '#contracts';
import type { Form, UploadedFile } from '../http/multipart.js';
import { refuseField } from '../relay/failures.js';
import { coerceFields } from '../relay/input-schema.js';
import type { Fields } from '../relay/json.js';

/** What `curl -F file=call.vtt` sends when the `@` is forgotten. */
const isOnlyAPath = ({ filename, bytes }: UploadedFile): boolean =>
  filename === undefined && bytes.length <= 255 && /^[^\s:]+\.\w{2,8}$/.test(bytes.toString());

/** Turns an upload into its call's input, with the file as `content_base64`. */
export function uploadFields(call: Call, body: Form): Fields {
  const fields = new Map<string, string>();
  const add = (name: string, value: string) => {
    if (fields.has(name)) throw refuseField(name, 'may be given only once');
    if (name === '__proto__') throw refuseField(name, 'unknown field');
    fields.set(name, value);
  };
  // Browsers send the fields that were left blank too.
  for (const [name, value] of body.fields) if (value !== '') add(name, value);

  const [file, another] = body.files;
  if (another) throw refuseField('file', 'upload one file in each request');
  if (file) {
    if (file.field !== 'file') throw refuseField(file.field, 'upload the file as the field "file"');
    if (isOnlyAPath(file))
      throw refuseField('file', 'is a file name and not a file; with curl, put @ before it');
    add('content_base64', file.bytes.toString('base64'));
    if (file.filename && !fields.has('filename')) add('filename', file.filename);
  } else if (!fields.has('content')) throw refuseField('file', 'is required');
  return coerceFields(call.input, Object.fromEntries(fields));
}
