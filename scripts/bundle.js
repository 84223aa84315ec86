import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { filesIn, isNewer } from './compile.js';
import { root } from './install.js';

/** Bundles the dashboard, unless nothing that goes into it has changed. */
export async function bundleDashboard() {
  const project = join(root, 'services/dashboard');
  const configFile = join(project, 'vite.config.js');
  const sources = filesIn(join(project, 'src'));
  // A folder's time changes when a file in it is removed.
  const inputs = [
    ...sources,
    ...sources.map(dirname),
    configFile,
    join(project, 'index.html'),
    join(root, 'package-lock.json'),
  ];
  const page = join(root, 'dist/services/dashboard/index.html');
  if (!inputs.some((input) => existsSync(input) && isNewer(input, page))) return;

  // Vite reads and sets NODE_ENV, and this process may go on to run Vouch or the tests.
  const { NODE_ENV } = process.env;
  process.env.NODE_ENV = 'production';
  const { build } = await import('vite');
  await build({ configFile, configLoader: 'native' });
  if (NODE_ENV === undefined) delete process.env.NODE_ENV;
  else process.env.NODE_ENV = NODE_ENV;
}
