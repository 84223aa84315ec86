import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

export type SecretName =
  'vouch-secret' | 'owner-password' | 'postgres-password' | 'nats-password' | 'nats-listener-password';

export function dataFolderPath(env: NodeJS.ProcessEnv): string {
  const chosen = env.VOUCH_DATA_DIR?.replace(/^~(?=\/|$)/, homedir());
  return resolve(chosen || join(env.XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'vouch'));
}

/** Where `vouch up` keeps everything. What is written through this class is private to the user. */
export class DataFolder {
  /** Tells this folder from a copy of it. */
  readonly identity: string;

  constructor(readonly root: string) {
    try {
      this.folder('run');
    } catch (cause) {
      const { code } = cause as NodeJS.ErrnoException;
      throw new Error(
        `Cannot keep data in ${root} (${code}). Set VOUCH_DATA_DIR to a folder you can write.`,
        {
          cause,
        },
      );
    }
    const { dev, ino } = statSync(root, { bigint: true });
    this.identity = `${dev}:${ino}`;
  }

  path(name: string): string {
    return join(this.root, name);
  }

  folder(name: string): string {
    mkdirSync(this.path(name), { recursive: true, mode: 0o700 });
    return this.path(name);
  }

  has(name: string): boolean {
    return existsSync(this.path(name));
  }

  read(name: string): string | undefined {
    try {
      return readFileSync(this.path(name), 'utf8').trim();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
      throw error;
    }
  }

  /** A crash leaves the old content or the new, never a part. */
  write(name: string, content: string): void {
    this.folder(dirname(name));
    const draft = this.path(`${name}.new`);
    writeFileSync(draft, `${content}\n`, { mode: 0o600, flush: true });
    renameSync(draft, this.path(name));
  }

  remove(name: string): void {
    rmSync(this.path(name), { recursive: true, force: true });
  }

  /** Made on first use, and the same ever after. */
  secret(name: SecretName, bytes = 32): string {
    const kept = this.read(`secrets/${name}`);
    if (kept) return kept;
    const made = randomBytes(bytes).toString('hex');
    this.write(`secrets/${name}`, made);
    return made;
  }
}
