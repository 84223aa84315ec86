import { readFileSync } from 'node:fs';
import { BinaryReader } from '@bufbuild/protobuf/wire';
import type { Server } from '@grpc/grpc-js';
import type { PackageDefinition, ProtobufTypeDefinition } from '@grpc/proto-loader';
import { ReflectionService } from '@grpc/reflection';

/** Splits a FileDescriptorSet, whose one field is its files. buf's keep the comments; proto-loader's do not. */
function filesOf(set: string): ProtobufTypeDefinition {
  const reader = new BinaryReader(readFileSync(new URL(`./generated/${set}.binpb`, import.meta.url)));
  const fileDescriptorProtos: Buffer[] = [];
  while (reader.pos < reader.len) {
    reader.tag();
    fileDescriptorProtos.push(Buffer.from(reader.bytes()));
  }
  return { format: 'Protocol Buffer 3 DescriptorProto', type: {}, fileDescriptorProtos };
}

export function addReflection(server: Server): void {
  const sets = { vouch: filesOf('descriptors'), health: filesOf('health') };
  new ReflectionService(sets as PackageDefinition).addToServer(server);
}
