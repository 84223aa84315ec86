import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startOf } from '../processes/identity.js';
import { temporaryFolder } from '../processes/temporary-folder.js';
import { stopOrphans } from '../servers/orphans.js';
import { DataFolder, dataFolderPath } from './data-folder.js';
import { lock } from './lock.js';
import { recordProcess } from './process-record.js';

function newFolder() {
  const { path, remove } = temporaryFolder();
  onTestFinished(remove);
  return new DataFolder(path);
}

function sleeper() {
  const child = spawn('sleep', ['60']);
  onTestFinished(() => void child.kill());
  return child;
}

describe('the data folder', () => {
  it.each([
    [{ VOUCH_DATA_DIR: '/srv/memory', XDG_DATA_HOME: '/xdg' }, '/srv/memory'],
    [{ VOUCH_DATA_DIR: '~/memory' }, join(homedir(), 'memory')],
    [{ VOUCH_DATA_DIR: '', XDG_DATA_HOME: '/xdg' }, '/xdg/vouch'],
    [{}, join(homedir(), '.local/share/vouch')],
  ])('for %o is %s', (env, path) => {
    expect(dataFolderPath(env)).toBe(path);
  });

  it('makes a secret once and keeps it private', () => {
    const data = newFolder();
    const secret = data.secret('vouch-secret');
    expect(new DataFolder(data.root).secret('vouch-secret')).toBe(secret);
    expect(newFolder().secret('vouch-secret')).not.toBe(secret);
    expect(statSync(data.path('secrets/vouch-secret')).mode & 0o777).toBe(0o600);
  });

  it('names the setting when it cannot be made', () => {
    const file = newFolder().path('a file');
    writeFileSync(file, '');
    expect(() => new DataFolder(file)).toThrow(/Cannot keep data in .*a file.*VOUCH_DATA_DIR/);
  });
});

describe('the lock', () => {
  it('is refused while its holder lives, and free once that is killed', async () => {
    const [data, holder] = [newFolder(), sleeper()];
    recordProcess(data, `lock-${holder.pid}`, holder.pid);
    await expect(lock(data)).rejects.toThrow(`already running on ${data.root} (process ${holder.pid})`);

    holder.kill('SIGKILL');
    await once(holder, 'exit');
    await lock(data);
    expect(data.has(`run/lock-${process.pid}.pid`)).toBe(true);
  });
});

describe('a recorded server', () => {
  it('is stopped when it is still running', async () => {
    const [data, { pid }] = [newFolder(), sleeper()];
    recordProcess(data, 'nats', pid);
    await stopOrphans(data);
    expect(startOf(pid)).toBeUndefined();
  });

  it('is not mistaken for a later process with the same id', async () => {
    const [data, { pid }] = [newFolder(), sleeper()];
    data.write('run/nats.pid', `${pid} ${data.identity} ${startOf(process.ppid)}`);
    await stopOrphans(data);
    expect(startOf(pid)).toBeDefined();
  });

  it('is left alone by a copy of its folder', async () => {
    const [data, copy, { pid }] = [newFolder(), newFolder(), sleeper()];
    recordProcess(data, 'nats', pid);
    cpSync(data.root, copy.root, { recursive: true });
    await stopOrphans(copy);
    expect(startOf(pid)).toBeDefined();
  });
});
