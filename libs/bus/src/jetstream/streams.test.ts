import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { connectNats, eventually } from '../../../../testing/index.js';
import { natsProgramAndPort } from '../../../../testing/nats-nodes.js';
import { ensureStream, EVENTS_STREAM, INTAKE_STREAM, managerOf } from './streams.js';

it.each([
  ['max_file: 40M', 10_000_000],
  ['max_file: 40M, disk_max_stream_bytes: 2M', 2_000_000],
])('gives the streams a size in an account that requires one, with %s', async (limits, bytes) => {
  const [program, port] = await natsProgramAndPort();
  const cwd = mkdtempSync(join(tmpdir(), 'vouch-nats-'));
  writeFileSync(
    join(cwd, 'nats.conf'),
    `listen: "127.0.0.1:${port}"
jetstream { store_dir: "." }
accounts { hosted { jetstream { max_bytes_required: true, ${limits} }, users: [{ user: a, password: b }] } }`,
  );
  const server = spawn(program.path, ['--config', 'nats.conf'], { cwd, env: program.env, stdio: 'ignore' });
  onTestFinished(async () => {
    if (server.kill()) await once(server, 'exit');
    rmSync(cwd, { recursive: true });
  });
  const nats = await eventually(() => connectNats(`nats://a:b@127.0.0.1:${port}`));
  onTestFinished(() => nats.close());

  for (const stream of [EVENTS_STREAM, INTAKE_STREAM]) {
    await Promise.all([ensureStream(nats, stream, 1), ensureStream(nats, stream, 1)]);
    expect((await (await managerOf(nats)).streams.info(stream.name)).config.max_bytes).toBe(bytes);
  }
});
