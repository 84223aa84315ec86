import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

/** All code and weights that decide what is an injection. A test holds this against their imports. */
export const SCANNER_FOLDERS = ['./', '../reading/'].map((folder) => new URL(folder, import.meta.url));

/** A hash of the scanner itself, so that nobody can improve it and forget to give it a new version. */
export function scannerVersion(folders = SCANNER_FOLDERS): string {
  const lookalikes = createRequire(import.meta.url)('unhomoglyph/package.json') as { version: string };
  const hash = createHash('sha256').update(`${process.versions.unicode} ${lookalikes.version}`);
  for (const folder of folders) {
    for (const name of readdirSync(folder).sort()) hash.update(readFileSync(new URL(name, folder)));
  }
  return hash.digest('base64url');
}
