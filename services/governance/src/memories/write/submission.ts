import { Evidence, pick, Provenance, Statement, STATEMENT_FIELDS, Tier, withDates } from '#contracts';
import type { Caller, ReadableScope } from '#policy';
import { named } from '../record/index.js';

/** Something to be remembered, from wherever it came. */
export interface Submission {
  /** As much of the statement as its writer gave. */
  stated: Pick<Statement, 'content'> & Partial<Statement>;
  scope: Pick<ReadableScope, 'id' | 'slug' | 'kind'>;
  subject: string | null;
  provenance: Provenance;
  quick?: boolean;
  tier?: Tier;
  confidence?: number;
  evidence?: Evidence[];
  occurredAt?: Date;
  /** The memories that it ends once it is one itself. A proposal ends none. */
  supersedes?: string[];
  /** Inherited from its source or its proposal. */
  confidential?: boolean;
}

/** The statement's fields that have a value in a request or a proposal. A later source overrides an earlier one. */
export function statedIn(...sources: Partial<Record<keyof Statement, unknown>>[]): Submission['stated'] {
  const fields = sources.flatMap((source) => Object.entries(pick(source, STATEMENT_FIELDS)));
  const given = fields.filter(([, value]) => value !== undefined && value !== null);
  return withDates(Object.fromEntries(given)) as Submission['stated'];
}

export const provenanceOf = ({ key }: Caller, sessionId?: string): Provenance => ({
  assistant: key && named(key),
  session_id: sessionId ?? null,
  source_id: null,
  candidate_id: null,
  approved_by: null,
});
