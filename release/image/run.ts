// Builds the image's files and runs docker-compose.yml and the chart's migration job on them, with no container engine.
// docs/operations.md says what it needs.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SERVICE_NAMES } from '#contracts';
import { type Env, eventually, temporaryFolder } from '../../testing/index.js';
import { buildImage, type Image } from './build.js';
import { composeServices, migrationJob } from './manifests.js';
import { Network } from './network.js';
import { Processes } from './processes.js';
import { container } from './sandbox.js';
import { startNats, startPostgres, startQdrant } from './servers.js';
import { useEveryPort } from './use.js';

async function runCompose(image: Image, scratch: string, processes: Processes): Promise<void> {
  const services = composeServices(scratch);
  const service = (name: string) => services[name] ?? assert.fail(`Compose has no service ${name}.`);
  const network = new Network();
  for (const name of [...SERVICE_NAMES, 'migrate']) network.add(name);
  const hostsFile = join(scratch, 'hosts');
  writeFileSync(hostsFile, `127.0.0.1 localhost\n${network.hub} postgres nats qdrant\n`);
  const start = (host: string, command: string[], env: Env) =>
    processes.start(host, [...container(image, host, hostsFile), ...command], {
      env: { ...image.env, ...env },
    });

  await startPostgres(processes, service('postgres'), scratch);
  await startNats(processes, service('nats'));
  startQdrant(processes, service('qdrant'), scratch);

  const job = migrationJob();
  const { DATABASE_URL, NATS_URL, VOUCH_SECRET } = service('gateway').environment;
  const jobEnv = { DATABASE_URL, NATS_URL, VOUCH_SECRET, ...job.env };
  assert.equal(
    await start('migrate', [...image.entrypoint, ...job.args], jobEnv).exited,
    0,
    'The job failed.',
  );

  const probe = (name: string) =>
    start(name, service(name).healthcheck?.test.slice(1) ?? [], service(name).environment).exited;
  assert.notEqual(await probe('gateway'), 0, 'The health check passes with no service.');
  for (const name of SERVICE_NAMES)
    start(name, [...image.entrypoint, ...service(name).command], service(name).environment);
  await eventually(() => processes.log.match(/"Ready"/g)?.length === SERVICE_NAMES.length, 180_000);
  for (const name of SERVICE_NAMES) assert.equal(await probe(name), 0, `${name} is not healthy.`);

  await useEveryPort(network.addressOf('gateway'), network.hub, service('gateway').environment);
  assert.doesNotMatch(processes.log, /"level":"error"/);
}

const [built, scratch] = process.argv.slice(2);
if (built && scratch) {
  const processes = new Processes();
  try {
    await runCompose(JSON.parse(built) as Image, scratch, processes);
    console.log('The services work from the files of the image.');
  } catch (error) {
    console.error(processes.log, error);
    process.exitCode = 1;
  } finally {
    await processes.stop();
  }
} else {
  assert.equal(process.getuid?.(), 0, 'Run this as root: it makes namespaces and changes user.');
  const temporary = temporaryFolder();
  chmodSync(temporary.path, 0o711);
  const image = await buildImage(temporary.path);
  // The build needs the network, and what follows must do without.
  const again = [process.execPath, import.meta.filename, JSON.stringify(image), temporary.path];
  process.exitCode = spawnSync('unshare', ['--net', '--mount', ...again], { stdio: 'inherit' }).status ?? 1;
  temporary.remove();
}
