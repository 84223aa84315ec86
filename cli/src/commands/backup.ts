import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { SERVICE_NAMES } from '#contracts';
import { readSettings } from '#platform';
import { inspect, runTool, withInstalledDatabase } from '../backup/database.js';
import { checkOf, FILES, type Manifest } from '../backup/manifest.js';
import { DataFolder, dataFolderPath } from '../data-folder/data-folder.js';
import { launchSettings } from '../instance/settings.js';
import { version } from '../package.js';

interface Secret {
  value?: string;
  /** One that the operator keeps is not copied. */
  goesAlong: boolean;
}

async function writeBackup(target: string, url: string, secret: Secret): Promise<void> {
  const { major, holdsVouch } = await inspect(url);
  if (!holdsVouch) throw new Error('The database holds no data of Vouch, so there is nothing to back up.');

  mkdirSync(dirname(target), { recursive: true });
  const draft = mkdtempSync(`${target}.unfinished-`);
  const write = (file: string, text: string) =>
    writeFileSync(join(draft, file), `${text}\n`, { mode: 0o600, flush: true });
  try {
    const schemas = SERVICE_NAMES.map((name) => `--schema=${name}`);
    await runTool('pg_dump', url, major, [
      '--format=custom',
      `--file=${join(draft, FILES.dump)}`,
      ...schemas,
    ]);
    chmodSync(join(draft, FILES.dump), 0o600);
    if (secret.value && secret.goesAlong) write(FILES.secret, secret.value);
    const manifest: Manifest = {
      format: 1,
      vouch_version: version,
      postgres_major: major,
      created_at: new Date().toISOString(),
      secret_check: secret.value ? checkOf(secret.value) : null,
    };
    write(FILES.manifest, JSON.stringify(manifest, null, 2));
    renameSync(draft, target);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

export async function backup(folder: string): Promise<void> {
  const { DATABASE_URL, VOUCH_SECRET } = readSettings(launchSettings, process.env);
  const target = resolve(folder);
  if (existsSync(target) && (!statSync(target).isDirectory() || readdirSync(target).length > 0)) {
    throw new Error(`${target} already exists. Name a new or empty folder.`);
  }

  const root = dataFolderPath(process.env);
  const data = existsSync(join(root, 'secrets')) ? new DataFolder(root) : undefined;
  const isEmbedded = data?.has('postgres/data') ?? false;
  // The secret beside an embedded database says nothing about another database.
  const kept = DATABASE_URL && isEmbedded ? undefined : data?.read('secrets/vouch-secret');
  const secret = { value: VOUCH_SECRET ?? kept, goesAlong: !VOUCH_SECRET };
  await withInstalledDatabase(DATABASE_URL, root, (url) => writeBackup(target, url, secret));

  console.log(
    secret.value && secret.goesAlong
      ? `Backed up to ${target}. It holds every memory and the secret, so keep it private.`
      : `Backed up to ${target}. VOUCH_SECRET is not in it, and a restore needs it.`,
  );
}
