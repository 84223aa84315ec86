import { Database } from '#platform';
import { KeyEntity } from '../../entities/index.js';
import type { RequestTo } from '../../shared/index.js';

/** Bookkeeping, so it takes no turn among the workspace's writes and is not logged. */
export async function noteKeyUse({ manager }: Database, { input }: RequestTo<'noteKeyUse'>): Promise<void> {
  await manager.update(KeyEntity, input.id, { last_used_at: new Date() });
}
