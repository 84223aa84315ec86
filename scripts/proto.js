// Generates the gateway's gRPC code from proto/, when that has changed.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesIn, isNewer } from './compile.js';
import { root } from './install.js';

const GENERATED = 'services/gateway/src/grpc/generated';
const HEALTH_PROTO = 'node_modules/grpc-health-check/proto';
const DESCRIPTORS = `${GENERATED}/descriptors.binpb`;

export const buf = (...args) =>
  execFileSync(process.execPath, ['node_modules/@bufbuild/buf/bin/buf', ...args], {
    cwd: root,
    encoding: 'utf8',
  });

export function generateProto() {
  const sources = [...filesIn(join(root, 'proto')), join(root, 'scripts/proto.js')];
  if (!sources.some((source) => isNewer(source, join(root, DESCRIPTORS)))) return;
  buf('generate', 'proto', '--template', 'proto/buf.gen.yaml');
  // With null as absent, ts-proto still tests lists and the values of a Struct for undefined alone.
  for (const file of filesIn(join(root, GENERATED)).filter((name) => name.endsWith('.ts')))
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll('!== undefined', '!= null'));
  buf('build', HEALTH_PROTO, '--as-file-descriptor-set', '--output', `${GENERATED}/health.binpb`);
  buf('build', 'proto', '--as-file-descriptor-set', '--output', DESCRIPTORS);
}
