import { Any, In, IsNull, Or, Raw } from 'typeorm';
import { Memory, notFound, VouchError, type MemoryRow } from '#contracts';
import { anyOf, sql, type Database } from '#platform';
import { maySee, requireWritable, type Caller, type Reach } from '#policy';
import { MEMORY_COLUMNS, MEMORY_VIEW, MemoryGuard, presentMemory } from '#recall';
import { MemoryView, VersionEntity } from '../../entities/index.js';
import { amongIds, type Reader, type WorkspaceTransaction } from '../../shared/index.js';

export const NOT_EXPIRED = { expires_at: Raw((time) => `(${time} is null or ${time} > now())`) };

/** Current, not expired, and not a commitment that is done. */
export const OPEN = { ...NOT_EXPIRED, is_current: true, completed_at: IsNull() };

export const isOpen = (memory: Pick<MemoryRow, 'is_current' | 'completed_at' | 'expires_at'>): boolean =>
  memory.is_current && !memory.completed_at && !(memory.expires_at && memory.expires_at <= new Date());

/** Never true, unlike a superseded memory, which was true until its `valid_until`. */
export const isHidden = (memory: Pick<MemoryRow, 'is_current' | 'valid_until'>): boolean =>
  !memory.is_current && !memory.valid_until;

export const readableIn = ({ scopeIds, sensitivities }: Reach) => ({
  scope_id: amongIds(scopeIds),
  sensitivity: In(sensitivities),
});

/** An earlier version keeps its own sensitivity and scope. */
export const readableVersions = ({ scopes, sensitivities }: Caller) => ({
  sensitivity: In(sensitivities),
  former_scope_id: Or(IsNull(), amongIds(scopes.map(({ id }) => id))),
});

/** What a recall may return: current, unexpired memories within reach, of the subjects covered. */
export const recallableIn = (reach: Reach, subjectKeys: string[]) => ({
  ...readableIn(reach),
  ...NOT_EXPIRED,
  subject_key: In(subjectKeys),
  is_current: true,
});

/** The memories that have one of these ids or one of these wordings. */
export const byIdOrWording = (workspace_id: string, ids: string[], hashes: string[], also = {}) => [
  { ...also, workspace_id, id: Any(ids) },
  { ...also, workspace_id, content_hash: Any(hashes) },
];

export async function memoriesById(
  reader: Database | WorkspaceTransaction,
  ids: string[],
): Promise<Map<string, MemoryRow>> {
  if (ids.length === 0) return new Map();
  const rows = await ('raw' in reader ? reader.raw : reader).prepared<MemoryRow>(
    'memories-by-id',
    sql`select ${MEMORY_COLUMNS} from ${MEMORY_VIEW} memory where id = ${anyOf(ids)}`,
  );
  return new Map(rows.map((row) => [row.id, row]));
}

/** Each memory's versions, oldest first. */
export async function historiesOf({ manager }: Reader, memories: { id: string }[]) {
  const histories = new Map(memories.map(({ id }): [string, VersionEntity[]] => [id, []]));
  const where = { memory_id: Any([...histories.keys()]) };
  for (const version of await manager.find(VersionEntity, { where, order: { version: 'ASC' } }))
    histories.get(version.memory_id)?.push(version);
  return histories;
}

export async function visibleMemory({ manager }: Reader, caller: Caller, id: string): Promise<MemoryRow> {
  const memory = await manager.findOneBy(MemoryView, { id });
  if (!memory || !maySee(caller, memory)) throw notFound('memory');
  return memory;
}

/** With `seenVersion`, only while it is still that version. */
export async function writableMemory(
  reader: Reader,
  caller: Caller,
  id: string,
  seenVersion?: number,
): Promise<MemoryRow> {
  const memory = await visibleMemory(reader, caller, id);
  requireWritable(caller, memory.scope_id);
  if (seenVersion !== undefined && seenVersion !== memory.version) {
    const versions = `You saw version ${seenVersion}, and it is at version ${memory.version}.`;
    throw new VouchError('conflict', `The memory has changed. ${versions} Read it again first.`);
  }
  return memory;
}

/** The memory as Memory Guard's scan leaves it. One that the scan withholds does not exist for the caller. */
export async function guarded(guard: MemoryGuard, caller: Caller, memory: MemoryRow): Promise<MemoryRow> {
  const [shown] = (await guard.screen(caller, [memory])).rows;
  if (!shown) throw notFound('memory');
  return shown;
}

/** The version that a write left. */
export interface Written {
  id: string;
  version: number;
}

export const written = ({ id, version }: Written): Written => ({ id, version });

/** A writer is shown what it wrote even where it may not read it back, but no later version. */
export function presentWritten(caller: Caller, { version }: Written, row: MemoryRow | undefined): Memory {
  if (!row || (row.version !== version && !maySee(caller, row))) throw notFound('memory');
  return presentMemory(caller, row);
}

export const showWritten = async (reader: Database, caller: Caller, outcome: Written): Promise<Memory> =>
  presentWritten(caller, outcome, (await memoriesById(reader, [outcome.id])).get(outcome.id));
