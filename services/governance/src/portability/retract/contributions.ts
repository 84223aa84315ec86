import { Any } from 'typeorm';
import { sql } from '#platform';
import { RestatementEntity } from '../../entities/index.js';
import { WorkspaceTransaction } from '../../shared/index.js';
import { contributionsTo, within, type Target } from './target.js';

/** What a key or a session did to one memory. */
interface Contributions {
  memory_id: string;
  versions: number[];
  restatement_ids: string[];
}

export const contributionsOf = ({ raw, workspace }: WorkspaceTransaction, target: Target) =>
  raw.rows<Contributions>(sql`
    select memory_id, array_remove(array_agg(version), null) as versions,
      array_remove(array_agg(restatement_id), null) as restatement_ids
    from ${contributionsTo(workspace.id)} where ${within(target)} and not retracted
    group by memory_id order by memory_id`);

export async function markRetracted(tx: WorkspaceTransaction, all: Contributions[]): Promise<void> {
  await tx.raw.run(sql`
    update governance.memory_versions version set retracted = true
    from jsonb_to_recordset(${JSON.stringify(all)}::jsonb) as taken (memory_id uuid, versions int[])
    where version.memory_id = taken.memory_id and version.version = any(taken.versions)`);
  const id = Any(all.flatMap(({ restatement_ids }) => restatement_ids));
  await tx.manager.update(RestatementEntity, { id }, { retracted: true });
}
