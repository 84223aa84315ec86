// Generates the gateway's gRPC code from proto/, when that has changed.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { filesIn, isNewer } from './compile.js';
import { root } from './install.js';

const DESCRIPTORS = 'services/gateway/src/grpc/generated/descriptors.binpb';

export const buf = (...args) =>
  execFileSync(process.execPath, ['node_modules/@bufbuild/buf/bin/buf', ...args], { cwd: root, stdio: 'inherit' });

export function generateProto() {
  if (!filesIn(join(root, 'proto')).some((source) => isNewer(source, join(root, DESCRIPTORS)))) return;
  buf('generate', 'proto', '--template', 'proto/buf.gen.yaml');
  buf('build', 'proto', '--as-file-descriptor-set', '--output', DESCRIPTORS);
}
