import type { DataFolder } from '../data-folder/data-folder.js';
import { notice } from '../terminal.js';

/** Under another secret the audit chain would not verify, so none is ever made for a database that is in use. */
export function secretFor(data: DataFolder, configured: string | undefined, databaseIsNew: boolean): string {
  const kept = data.read('secrets/vouch-secret');
  if (configured && kept && configured !== kept && !databaseIsNew) {
    notice(
      `VOUCH_SECRET differs from ${data.path('secrets/vouch-secret')}. It must never change for a database.`,
    );
  }
  if (!configured && !kept && !databaseIsNew) {
    throw new Error(
      `VOUCH_SECRET: set it to the value that this database was first used with; ${data.root} has none.`,
    );
  }
  return configured ?? data.secret('vouch-secret');
}
