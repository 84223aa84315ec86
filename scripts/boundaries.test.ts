import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { root } from './install.js';

it('fails the import check on each forbidden import, also through a # name', () => {
  const folder = mkdtempSync(join(tmpdir(), 'vouch-boundaries-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const files = {
    'package.json': JSON.stringify({ imports: { '#bus': { 'vouch-source': './libs/bus/src/index.ts' } } }),
    'libs/bus/src/index.ts': 'export const bus = 1;',
    'libs/policy/src/index.ts': "import '#bus';",
    'services/audit/src/index.ts': "import '#bus';",
    'services/search/src/index.ts': "import '../../audit/src/index.js';",
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const { status, stdout } = spawnSync(
    join(root, 'node_modules/.bin/depcruise'),
    ['services', 'libs', '--config', join(root, '.dependency-cruiser.cjs')],
    { cwd: folder, encoding: 'utf8', env: { ...process.env, NO_COLOR: '1', FORCE_COLOR: '0' } },
  );
  expect(stdout).toContain('service-imports-service: services/search/src/index.ts');
  expect(stdout).toContain('policy-is-pure: libs/policy/src/index.ts');
  expect(status).toBe(2);
});
