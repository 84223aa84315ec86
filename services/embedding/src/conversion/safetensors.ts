import { open, type FileHandle } from 'node:fs/promises';
import { z } from 'zod';

const Entry = z.object({
  dtype: z.string(),
  shape: z.array(z.int()),
  data_offsets: z.tuple([z.int(), z.int()]),
});

const LENGTH_BYTES = 8;
const MAX_HEADER_BYTES = 10_000_000;

export interface Weights {
  shape: number[];
  values: Float32Array;
}

/** A safetensors checkpoint, read one tensor at a time so that it is never in memory whole. */
export class Safetensors {
  private constructor(
    private readonly file: FileHandle,
    private readonly header: Record<string, unknown>,
    private readonly dataStart: number,
  ) {}

  static async open(path: string | URL): Promise<Safetensors> {
    const file = await open(path);
    try {
      const length = Number(Buffer.from(await readAt(file, 0, LENGTH_BYTES)).readBigUInt64LE());
      if (length > MAX_HEADER_BYTES) throw new Error('The weights are not in the safetensors format.');
      const header: unknown = JSON.parse(Buffer.from(await readAt(file, LENGTH_BYTES, length)).toString());
      return new Safetensors(file, z.record(z.string(), z.unknown()).parse(header), LENGTH_BYTES + length);
    } catch (error) {
      await file.close();
      throw error;
    }
  }

  /** A checkpoint with a task head keeps its encoder under `bert.` or `roberta.`. */
  private entryOf(name: string): unknown {
    return this.header[name] ?? this.header[`bert.${name}`] ?? this.header[`roberta.${name}`];
  }

  has(name: string): boolean {
    return this.entryOf(name) !== undefined;
  }

  async read(name: string): Promise<Weights> {
    const found = this.entryOf(name);
    if (!found) throw new Error(`The weights have no tensor ${name}.`);
    const { dtype, shape, data_offsets: offsets } = Entry.parse(found);
    if (dtype !== 'F32') throw new Error(`The weights are ${dtype}, and only F32 can be converted.`);
    const bytes = await readAt(this.file, this.dataStart + offsets[0], offsets[1] - offsets[0]);
    return { shape, values: new Float32Array(bytes) };
  }

  close(): Promise<void> {
    return this.file.close();
  }
}

async function readAt(file: FileHandle, position: number, length: number): Promise<ArrayBuffer> {
  const bytes = new Uint8Array(length);
  const { bytesRead } = await file.read(bytes, 0, length, position);
  if (bytesRead < length) throw new Error('The weights file is cut short.');
  return bytes.buffer;
}
