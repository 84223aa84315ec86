import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readSettings } from '#platform';
import { inspect, runTool, withEmbeddedDatabase } from '../backup/database.js';
import { checkOf, FILES, type Manifest, readManifest } from '../backup/manifest.js';
import { DataFolder, dataFolderPath } from '../data-folder/data-folder.js';
import { forgetOwner } from '../instance/first-sign-in.js';
import { launchSettings } from '../instance/settings.js';
import { query } from '../servers/query.js';

async function requireRoom(url: string, manifest: Manifest): Promise<number> {
  const { major, holdsVouch } = await inspect(url);
  if (holdsVouch) {
    throw new Error(
      'The database already holds data of Vouch, and a restore never overwrites. Set VOUCH_DATA_DIR to a new folder, or DATABASE_URL to an empty database.',
    );
  }
  if (major < manifest.postgres_major) {
    throw new Error(`The backup needs Postgres ${manifest.postgres_major} or later, and this is ${major}.`);
  }
  return major;
}

async function load(dump: string, url: string, major: number): Promise<void> {
  await runTool('pg_restore', url, major, ['--single-transaction', dump]);
  await query(url, 'analyze');
}

export async function restore(folder: string): Promise<void> {
  const { DATABASE_URL, VOUCH_SECRET } = readSettings(launchSettings, process.env);
  const source = resolve(folder);
  const manifest = readManifest(source);
  const dump = join(source, FILES.dump);

  const secretFile = join(source, FILES.secret);
  const secret =
    VOUCH_SECRET ?? (existsSync(secretFile) ? readFileSync(secretFile, 'utf8').trim() : undefined);
  if (!secret) throw new Error('Set VOUCH_SECRET to the value that it had when the backup was made.');
  if (manifest.secret_check && manifest.secret_check !== checkOf(secret)) {
    throw new Error(
      `${VOUCH_SECRET ? 'VOUCH_SECRET' : secretFile} is not the secret that the backup was made with.`,
    );
  }

  if (DATABASE_URL) {
    await load(dump, DATABASE_URL, await requireRoom(DATABASE_URL, manifest));
    console.log(
      `Restored. Start Vouch with ${VOUCH_SECRET ? 'this VOUCH_SECRET' : `VOUCH_SECRET as in ${secretFile}`}.`,
    );
    return;
  }
  const data = new DataFolder(dataFolderPath(process.env));
  await withEmbeddedDatabase(data, async (url) => {
    const major = await requireRoom(url, manifest);
    forgetOwner(data);
    if (!VOUCH_SECRET) data.write('secrets/vouch-secret', secret);
    await load(dump, url, major);
  });
  console.log(`Restored into ${data.root}. Start it with \`vouch up\`.`);
}
