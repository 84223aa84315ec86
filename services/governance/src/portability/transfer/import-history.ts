import { Between } from 'typeorm';
import { pick, VouchError } from '#contracts';
import type { Caller } from '#policy';
import { MemoryView, VersionEntity } from '../../entities/index.js';
import { versionOf } from '../../memories/record/save-revisions.js';
import { insertAll, WorkspaceTransaction } from '../../shared/index.js';
import { HistoryLine } from './export-format.js';
import { revisionsOf, type CheckedVersion } from './import-versions.js';

/** Fills in the older versions that an imported memory lacks. The memory itself stays as it is. */
export async function importHistory(
  tx: WorkspaceTransaction,
  caller: Caller,
  checked: { id: string; line: HistoryLine; versions: CheckedVersion[] },
  present: { id: string }[],
): Promise<void> {
  const { id, line } = checked;
  if (present.some((memory) => memory.id === line.history_of)) return;
  const memory = await tx.manager.findOneBy(MemoryView, { id, workspace_id: tx.workspace.id });
  if (!memory) throw new VouchError('not_found', "history_of: that memory's own line was not imported.");
  const last = line.first_version + line.history.length - 1;
  if (last >= memory.version)
    throw new VouchError('invalid_request', 'first_version: these versions are not older than their memory.');

  const where = { memory_id: id, version: Between(line.first_version, last) };
  const stored = await tx.manager.find(VersionEntity, { where, select: { version: true } });
  const numbers = new Set(stored.map(({ version }) => version));
  const place = pick(memory, [
    'id',
    'workspace_id',
    'scope_id',
    'scope',
    'subject',
    'subject_key',
    'created_at',
  ]);
  const missing = revisionsOf(caller, checked, place, present).filter(
    ({ after }) => !numbers.has(after.version),
  );
  await insertAll(tx, VersionEntity, missing.map(versionOf));
}
