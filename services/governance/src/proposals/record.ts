import type {
  CandidateAction,
  CandidateStatus,
  Evidence,
  Flag,
  MemoryType,
  Named,
  ScopeKind,
  Sensitivity,
} from '#contracts';
import { sql, type Queries, type Sql } from '#platform';

/** What is proposed, as it is stored. */
export interface Proposal {
  action: CandidateAction;
  target_memory_id: string | null;
  content: string | null;
  content_hash: string | null;
  type: MemoryType;
  tags: string[];
  confidence: number;
  quick: boolean;
  evidence: Evidence[];
  scope_id: string;
  scope: string;
  subject: string | null;
  subject_key: string;
  sensitivity: Sensitivity;
  flags: Flag[];
  session_id: string | null;
  source_id: string | null;
  /** Memories that said much the same when it was proposed. */
  similar_ids: string[];
  occurred_at: Date;
}

export interface CandidateRow extends Proposal {
  id: string;
  seq: number;
  status: CandidateStatus;
  scope_kind: ScopeKind;
  person_id: string;
  person_name: string;
  key_id: string | null;
  assistant: Named | null;
  memory_id: string | null;
  created_at: Date;
}

/** `where` may go on to order and limit. A held candidate is not a proposal yet, so it is never found. */
export const findCandidates = (queries: Queries, workspaceId: string, where: Sql): Promise<CandidateRow[]> =>
  queries.rows<CandidateRow>(sql`
    select candidate.*,
      (select slug from governance.scopes where id = scope_id) as scope,
      (select kind from governance.scopes where id = scope_id) as scope_kind,
      (select name from governance.people where id = person_id) as person_name,
      (select json_build_object('id', id, 'name', name) from governance.keys where id = key_id) as assistant
    from governance.candidates candidate
    where workspace_id = ${workspaceId} and status <> 'held' ${where}`);

export type Announced = Pick<CandidateRow, 'id' | 'scope' | 'action' | 'source_id' | 'key_id'>;

/** For `returning`, where a statement's rows are to be announced. */
export const ANNOUNCED = sql`id, action, source_id, key_id, (select slug from governance.scopes where id = scope_id) as scope`;

/** What every event about a proposal says of it. */
export const aboutCandidate = ({ id, scope, action, source_id, key_id }: Announced) => ({
  candidate_id: id,
  scope,
  action,
  source_id,
  key_id,
});
