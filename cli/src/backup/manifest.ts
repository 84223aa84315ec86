import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { KeyedHasher } from '#platform';

export const FILES = { manifest: 'manifest.json', dump: 'database.dump', secret: 'vouch-secret' };

const Manifest = z.object({
  format: z.literal(1),
  vouch_version: z.string(),
  postgres_major: z.int(),
  created_at: z.string(),
  /** Null when the secret was not at hand. */
  secret_check: z.string().nullable(),
});
export type Manifest = z.infer<typeof Manifest>;

/** Recognises a secret without revealing it. */
export const checkOf = (secret: string): string => new KeyedHasher(secret).hash('backup');

export function readManifest(folder: string): Manifest {
  const missing = [FILES.manifest, FILES.dump].find((file) => !existsSync(join(folder, file)));
  if (missing) throw new Error(`${folder} is not a backup of Vouch: it has no ${missing}.`);
  try {
    return Manifest.parse(JSON.parse(readFileSync(join(folder, FILES.manifest), 'utf8')));
  } catch (cause) {
    throw new Error(`${join(folder, FILES.manifest)} is damaged, or from a later version of Vouch.`, {
      cause,
    });
  }
}
