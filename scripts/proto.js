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
buf('build', HEALTH_PROTO, '--as-file-descriptor-set', '--output', `${GENERATED}/health.binpb`);
buf('build', 'proto', '--as-file-descriptor-set', '--output', `${GENERATED}/descriptors.binpb`);
