import { Any, Not } from 'typeorm';
import type { MemoryRow, PairVerdict } from '#contracts';
import { sql } from '#platform';
import { VerdictEntity } from '../../entities/index.js';
import { WorkspaceTransaction, type Reader } from '../../shared/index.js';

/** What a claim does to one wording of one memory. */
export type Verdict = Omit<VerdictEntity, 'candidate_id'>;

export const verdictOn = (memory: Pick<MemoryRow, 'id' | 'content_hash'>, verdict: PairVerdict): Verdict => ({
  memory_id: memory.id,
  content_hash: memory.content_hash,
  verdict,
});

export const isAbout = (verdict: Verdict, memory: Pick<MemoryRow, 'id' | 'content_hash'>): boolean =>
  verdict.memory_id === memory.id && verdict.content_hash === memory.content_hash;

export const isChange = (verdict?: PairVerdict): boolean => verdict === 'replaces' || verdict === 'completes';

/** A claim that changes anything is news, whatever else it repeats. */
export function sortByEffect<Judged extends { verdict?: PairVerdict }>(judged: Judged[]) {
  const replaced = judged.filter(({ verdict }) => isChange(verdict));
  const repeated = judged.filter(({ verdict }) => verdict === 'duplicate' || verdict === 'known');
  return { replaced, known: replaced.length > 0 ? [] : repeated };
}

/** The verdicts of each proposal that has any, less those that are `except`. */
export async function verdictsByProposal(
  { manager }: Reader,
  proposals: { id: string }[],
  except?: PairVerdict,
) {
  const byProposal = new Map(proposals.map(({ id }): [string, Verdict[]] => [id, []]));
  const where = { candidate_id: Any([...byProposal.keys()]), ...(except && { verdict: Not(except) }) };
  const rows = proposals.length > 0 ? await manager.findBy(VerdictEntity, where) : [];
  for (const row of rows) byProposal.get(row.candidate_id)?.push(row);
  return byProposal;
}

/** Skips a verdict whose proposal was reviewed, or whose memory was reworded or erased, while it was reached. */
export async function saveVerdicts(tx: WorkspaceTransaction, verdicts: VerdictEntity[]): Promise<void> {
  if (verdicts.length === 0) return;
  await tx.raw.run(sql`
    insert into governance.verdicts (candidate_id, memory_id, content_hash, verdict)
    select judged.candidate_id, judged.memory_id, judged.content_hash, judged.verdict
    from jsonb_populate_recordset(null::governance.verdicts, ${JSON.stringify(verdicts)}::jsonb) judged
      join governance.candidates proposal on proposal.id = judged.candidate_id
      join governance.memories memory on memory.id = judged.memory_id
    where proposal.status in ('pending_review', 'held') and memory.content_hash = judged.content_hash
    on conflict (candidate_id, memory_id) do update set content_hash = excluded.content_hash, verdict = excluded.verdict`);
}

/** Verdicts are for the review alone, and `duplicate` would tell what a rejected proposal said. */
export async function deleteVerdicts({ manager }: Reader, proposals: { id: string }[]): Promise<void> {
  await manager.delete(VerdictEntity, { candidate_id: Any(proposals.map(({ id }) => id)) });
}
