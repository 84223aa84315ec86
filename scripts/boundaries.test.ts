import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { root } from './install.js';

function check(files) {
  const folder = mkdtempSync(join(tmpdir(), 'vouch-boundaries-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return spawnSync(
    join(root, 'node_modules/.bin/depcruise'),
    ['.', '--config', join(root, '.dependency-cruiser.cjs')],
    { cwd: folder, encoding: 'utf8', env: { ...process.env, NO_COLOR: '1', FORCE_COLOR: '0' } },
  );
}

it('fails the import check on each forbidden import, also through a # name', () => {
  const { status, stdout } = check({
    'package.json': JSON.stringify({ imports: { '#bus': { 'vouch-source': './libs/bus/src/index.ts' } } }),
    'libs/bus/src/index.ts': 'export const bus = 1;',
    'libs/policy/src/index.ts': "import '#bus';",
    'services/audit/src/index.ts': "import '#bus';",
    'services/search/src/index.ts': "import '../../audit/src/index.js';",
  });
  expect(stdout).toContain('service-imports-service: services/search/src/index.ts');
  expect(stdout).toContain('policy-is-pure: libs/policy/src/index.ts');
  expect(status).toBe(2);
});

it('fails when two folders of a service import each other, though no files do', () => {
  const oneWay = {
    'services/audit/src/log/a.ts': "import '../receipts/b.js';",
    'services/audit/src/log/c.ts': 'export {};',
    'services/audit/src/receipts/b.ts': 'export {};',
  };
  expect(check(oneWay).status).toBe(0);
  const { status, stdout } = check({
    ...oneWay,
    'services/audit/src/receipts/d.ts': "import '../log/c.js';",
  });
  expect(stdout).toContain('folders-in-a-circle: services/audit/src/');
  expect(status).not.toBe(0);
});

it("fails when one of governance's modules imports a later one", () => {
  const { status, stdout } = check({
    'services/governance/src/memories/read/a.ts': "import '../../review/inbox/b.js';",
    'services/governance/src/review/inbox/b.ts': 'export {};',
  });
  expect(stdout).toContain('governance-imports-upwards: services/governance/src/memories/read/a.ts');
  expect(status).toBe(1);
});
