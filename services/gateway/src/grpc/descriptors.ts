import { readFileSync } from 'node:fs';
import { BinaryReader } from '@bufbuild/protobuf/wire';

/** The files of `proto/` as buf compiled them, comments included: the one repeated field of a FileDescriptorSet. */
export function fileDescriptors(): Buffer[] {
  const reader = new BinaryReader(readFileSync(new URL('./generated/descriptors.binpb', import.meta.url)));
  const files: Buffer[] = [];
  while (reader.pos < reader.len) {
    reader.tag();
    files.push(Buffer.from(reader.bytes()));
  }
  return files;
}
