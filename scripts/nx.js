import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { installMissingDependencies, root } from './install.js';

/** Settings that nx.json has no field for. Plugins in processes of their own would double the time of a cached run. */
const NX_ENV = { NX_ISOLATE_PLUGINS: 'false', NX_LOAD_DOT_ENV_FILES: 'false', NX_WORKSPACE_ROOT_PATH: root };
const env = { ...process.env, ...NX_ENV };

export const spawnTool = (name, args, stdio) =>
  spawn(process.execPath, [`node_modules/.bin/${name}`, ...args], { cwd: root, env, stdio });

/** A build replaces its own project's output, so only that of a project that is gone could stay behind. */
function removeOrphanedOutput() {
  for (const group of ['.', 'libs', 'services'].filter((name) => existsSync(join(root, 'dist', name))))
    for (const name of readdirSync(join(root, 'dist', group)))
      if (name !== 'types' && !existsSync(join(root, group, name)))
        rmSync(join(root, 'dist', group, name), { recursive: true });
}

/** Prints nothing, unless it fails and ends the process. */
export async function build(...otherTargets) {
  // A cached build still copies dist/ anew, for a moment taking it from whatever runs beside it.
  if (process.env.SKIP_BUILD_IN && join(process.env.SKIP_BUILD_IN, '/') === root) return;
  installMissingDependencies();
  removeOrphanedOutput();
  const args = ['run-many', '--targets', 'build', ...otherTargets, '--output-style=static-failures-only'];
  const nx = spawnTool('nx', args, ['ignore', 'pipe', 'pipe']);
  const [[status], ...output] = await Promise.all([once(nx, 'close'), text(nx.stdout), text(nx.stderr)]);
  if (status === 0) return;
  console.error(output.join(''));
  process.exit(status ?? 1);
}
