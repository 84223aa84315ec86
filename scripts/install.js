// Runs before any dependency exists, so it uses Node's own modules only.
import { spawnSync } from 'node:child_process';
import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

function manifestIn(folder) {
  try {
    return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  } catch {
    return undefined;
  }
}

export function installMissingDependencies() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    console.error(`Vouch needs Node 20.19 or later; this is ${process.versions.node}.`);
    process.exit(1);
  }
  const { dependencies, devDependencies } = manifestIn(root);
  const complete = Object.entries({ ...dependencies, ...devDependencies }).every(
    ([name, version]) => manifestIn(join(root, 'node_modules', name))?.version === version,
  );
  if (complete) return;
  // `npm ci` would empty the folder that the link points to, which other checkouts may share.
  if (lstatSync(join(root, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink()) {
    console.error('node_modules is a link and lacks some dependencies. Install them where it points.');
    return;
  }

  console.error('Installing dependencies...');
  // No dependency needs its install script, and onnxruntime's would download CUDA.
  const options = ['--ignore-scripts', '--include=dev', '--loglevel=error'];
  // As the `prepare` step of `npm install -g` or `npm pack`, this inherits that command's settings and output.
  const here = ['--global=false', '--dry-run=false', `--prefix=${root}`];
  const { status } = spawnSync('npm', ['ci', ...options, ...here], { cwd: root, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}
