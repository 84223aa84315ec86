import type { FindOptionsWhere } from 'typeorm';
import { Conflict, pick, withIsoTimes } from '#contracts';
import type { Caller, Reach } from '#policy';
import { MemoryGuard, presentMemory } from '#recall';
import { ConflictEntity } from '../../entities/index.js';
import { select, type Reader } from '../../shared/index.js';
import { readableIn } from '../record/index.js';

/** A conflict exists only for those who may read both of its sides. */
export function selectConflicts(reader: Reader, reach: Reach, where: FindOptionsWhere<ConflictEntity>) {
  const sides = { leading: readableIn(reach), trailing: readableIn(reach) };
  return select(reader, ConflictEntity, { ...where, ...sides }, { leading: true, trailing: true });
}

export async function presentConflicts(guard: MemoryGuard, caller: Caller, conflicts: ConflictEntity[]) {
  const { rows } = await guard.screen(
    caller,
    conflicts.flatMap(({ leading, trailing }) => [leading, trailing]),
  );
  const shown = new Map(rows.map((memory) => [memory.id, memory]));
  return conflicts.flatMap((conflict): Conflict | [] => {
    const [leading, trailing] = [shown.get(conflict.leading_id), shown.get(conflict.trailing_id)];
    if (!leading || !trailing) return [];
    return {
      ...withIsoTimes(pick(conflict, ['id', 'kind', 'status', 'created_at'])),
      scope: leading.scope,
      memory_ids: [leading.id, trailing.id],
      leading_memory_id: leading.id,
      memories: [presentMemory(caller, leading), presentMemory(caller, trailing)],
    };
  });
}
