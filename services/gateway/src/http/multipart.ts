import { VouchError } from '#contracts';

const MOST_PARTS = 32;

export interface UploadedFile {
  field: string;
  filename: string | undefined;
  bytes: Buffer;
}

export class Form {
  readonly fields: [name: string, value: string][] = [];
  readonly files: UploadedFile[] = [];
}

export async function parseForm(contentType: string, body: Buffer): Promise<Form> {
  const { Busboy } = await import('@fastify/busboy');
  const form = new Form();
  try {
    await new Promise((resolve, reject) => {
      new Busboy({
        headers: { 'content-type': contentType },
        limits: { parts: MOST_PARTS, fieldSize: body.length },
        isPartAFile: (field, _type, filename) => field === 'file' || filename !== undefined,
      })
        .on('field', (name = '', value) => form.fields.push([name, value]))
        .on('file', (field = '', stream, filename) => {
          const chunks: Buffer[] = [];
          stream
            .on('data', (chunk: Buffer) => chunks.push(chunk))
            .on('end', () => form.files.push({ field, filename, bytes: Buffer.concat(chunks) }))
            .on('error', reject);
        })
        .on('partsLimit', reject)
        .on('error', reject)
        .on('finish', () => resolve(form))
        .end(body);
    });
  } catch {
    throw new VouchError(
      'invalid_request',
      `The multipart body is malformed, cut off or has more than ${MOST_PARTS} parts. Let your HTTP client set the boundary.`,
    );
  }
  return form;
}
