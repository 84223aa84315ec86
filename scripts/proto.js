// Generates the gateway's gRPC code from proto/.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buf } from './buf.js';

const GENERATED = 'services/gateway/src/grpc/generated';
const HEALTH_PROTO = 'node_modules/grpc-health-check/proto';

buf('generate', 'proto', '--template', 'proto/buf.gen.yaml');
// With null as absent, ts-proto still tests lists and the values of a Struct for undefined alone.
for (const name of readdirSync(GENERATED, { recursive: true }).filter((name) => name.endsWith('.ts'))) {
  const file = join(GENERATED, name);
  writeFileSync(file, readFileSync(file, 'utf8').replaceAll('!== undefined', '!= null'));
}
// Inside a Struct null is a value, which its codec would drop.
const struct = join(GENERATED, 'google/protobuf/struct.ts');
const IS_SET = /\(((?:\w+\.)?value) != null (?:&&|\|\|) \1 !== null\)/g;
writeFileSync(struct, readFileSync(struct, 'utf8').replace(IS_SET, '($1 !== undefined)'));
buf('build', HEALTH_PROTO, '--as-file-descriptor-set', '--output', `${GENERATED}/health.binpb`);
buf('build', 'proto', '--as-file-descriptor-set', '--output', `${GENERATED}/descriptors.binpb`);
