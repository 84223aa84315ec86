import type { ExtractedCandidateRow, SourceRow } from '#contracts';
import { Database, sql } from '#platform';
import { KeyEntity, ScopeEntity } from '../../entities/index.js';
import { named } from '../../memories/record/index.js';
import type { Submission } from '../../memories/write/index.js';

export type FiledSource = Omit<SourceRow, 'workspace_slug' | 'kind' | 'status' | 'person_name' | 'title'>;

export const readSource = (database: Database, id: string) =>
  database.first<FiledSource>(sql`
    select id, workspace_id, scope_id, subject, subject_key, session_id, person_id, key_id, skip_review, confidential,
      occurred_at, accepted_at, metadata
    from ingest.published_sources where id = ${id}`);

/** The candidates that extraction found in a source, the most useful first. */
export async function readCandidates(database: Database, source: FiledSource): Promise<Submission[]> {
  const candidates = await database.rows<Omit<ExtractedCandidateRow, 'source_id' | 'position'>>(sql`
    select content, type, confidence, evidence, due_at from extraction.published_candidates
    where source_id = ${source.id} order by position`);
  const { id: source_id, scope_id, key_id, session_id, subject, confidential, occurred_at } = source;
  if (candidates.length === 0 || !scope_id) return [];
  const scope = await database.manager.findOneByOrFail(ScopeEntity, { id: scope_id });
  const assistant = key_id ? named(await database.manager.findOneByOrFail(KeyEntity, { id: key_id })) : null;
  const provenance = { assistant, session_id, source_id, candidate_id: null, approved_by: null };
  const inherited = { scope, subject, confidential, provenance, occurredAt: occurred_at };
  return candidates.map(({ confidence, evidence, ...stated }) => ({
    ...inherited,
    stated: { ...stated, metadata: source.metadata ?? {} },
    confidence,
    evidence,
  }));
}
