// Installs Vouch in each way that docs/running.md gives, outside the checkout, and runs the main job on each.
// Name some of the ways as arguments to check only those. The git ways install the last commit.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packageRoot, version } from '../cli/src/package.js';
import { run } from '../cli/src/processes/run.js';
import { checkSdkTypes } from './sdk-types.js';
import { prepareVouch, runMainJob, temporaryFolder, withoutNpmSettings } from '../testing/index.js';

const WAYS = ['git-global', 'git-dependency', 'tarball-global', 'tarball-dependency'];
// It is left to go after this process has ended, since removing the installs can take a minute.
const temporary = temporaryFolder();

const npm = (args: string[], cwd: string) =>
  run('npm', args, {
    cwd,
    env: {
      ...withoutNpmSettings(process.env),
      ONNXRUNTIME_NODE_INSTALL: 'skip',
      SCARF_ANALYTICS: 'false',
      npm_config_prefer_offline: 'true',
      npm_config_audit: 'false',
    },
  });

let packed: Promise<unknown> | undefined;
async function tarball(): Promise<string> {
  await (packed ??= npm(['pack', `--pack-destination=${temporary.path}`], packageRoot));
  return join(temporary.path, `vouch-${version}.tgz`);
}

/** Gives the path of the installed command. */
async function install(way: string): Promise<string> {
  const source = way.startsWith('git') ? `git+${pathToFileURL(packageRoot).href}` : await tarball();
  const folder = join(temporary.path, way);
  mkdirSync(folder);
  if (way.endsWith('global')) {
    await npm(['install', '--global', '--install-links', `--prefix=${folder}`, source], folder);
    return join(folder, 'bin', 'vouch');
  }
  writeFileSync(join(folder, 'package.json'), '{}');
  await npm(['install', source], folder);
  await checkSdkTypes(folder);
  return join(folder, 'node_modules', '.bin', 'vouch');
}

async function check(way: string): Promise<void> {
  const vouch = await prepareVouch();
  try {
    vouch.process.bin = await install(way);
    await vouch.start();
    await runMainJob(vouch);
    assert.match(await (await fetch(vouch.url)).text(), /<script/, 'The dashboard is missing.');
    console.log(`${way}: passed after ${Math.round(process.uptime())} s`);
  } catch (error) {
    console.error(`${way}: FAILED`, error, vouch.log());
    process.exitCode = 1;
  } finally {
    await vouch.dispose();
  }
}

const chosen = process.argv.length > 2 ? process.argv.slice(2) : WAYS;
for (const way of chosen) assert(WAYS.includes(way), `Choose from ${WAYS.join(', ')}.`);
await Promise.all(chosen.map(check));
