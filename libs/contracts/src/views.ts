// The rows of the views that services publish. They are read-only, and readers name the columns.
import type { Evidence } from './candidate.js';
import type { Flag, MemoryType, Sensitivity } from './fields.js';
import type { MemoryConflict } from './memories.js';
import type { Versioned } from './memory-fields.js';
import type { Metadata } from './metadata.js';
import type { SourceKind, SourceStatus } from './sources.js';

/** A memory at the other end of a link, with what the policy needs to know of it. */
export type LinkedMemory = Pick<MemoryRow, 'id' | 'scope_id' | 'sensitivity' | 'flags'>;

/** `governance.published_memories_v2`: hidden and superseded ones too, and no erased ones. */
export interface MemoryRow extends Versioned {
  id: string;
  /** Rises in the order of writing, also within a batch. */
  seq: number;
  workspace_id: string;
  workspace_slug: string;
  scope_id: string;
  scope: string;
  subject: string | null;
  /** A keyed hash of the subject, or '' without one. Only this may leave Postgres. */
  subject_key: string;
  session_id: string | null;
  term_count: number;
  /** Its last scan that found no injection. It counts only while it fits the text and the scanner: see `cleanScanOf`. */
  clean_scan?: string | null;
  created_at: Date;
  /** Open conflicts, with what the policy needs to know of the other side. */
  conflicts: (MemoryConflict & { sensitivity: Sensitivity; flags: Flag[] })[];
  /** The memories that this one superseded, and the one that superseded it. */
  predecessors: LinkedMemory[];
  successor: LinkedMemory | null;
}

/** `governance.published_cancellations`: sources accepted up to `at` with this subject key, key or session are void. */
export interface CancellationRow {
  id: string;
  workspace_id: string;
  /** A `session` is that id from anyone. A `sender_session` is one key's or person's: see `senderSession`. */
  kind: 'subject' | 'key' | 'session' | 'sender_session';
  value: string;
  /** A key's erasure holds only in these scopes. Null is everywhere. */
  scope_ids: string[] | null;
  at: Date;
}

/** `governance.published_proposals`: what decides who may see a proposal, and none of its text. */
export interface ProposalRow {
  id: string;
  person_id: string;
  key_id: string | null;
  scope_id: string;
  sensitivity: Sensitivity;
}

/** `ingest.published_sources` */
export interface SourceRow {
  id: string;
  workspace_id: string;
  workspace_slug: string;
  kind: SourceKind;
  status: SourceStatus;
  scope_id: string | null;
  subject: string | null;
  subject_key: string;
  session_id: string | null;
  person_id: string;
  person_name: string;
  key_id: string | null;
  skip_review: boolean;
  /** Marked confidential, now or when the session was sent before. Its candidates inherit the mark. */
  confidential: boolean;
  /** Null once the source's text is erased. */
  title: string | null;
  /** The time against which its dates are resolved. */
  occurred_at: Date;
  accepted_at: Date;
  /** For its candidates. Null without any, and once they are filed. */
  metadata: Metadata | null;
}

/** `ingest.published_chunks`: one message, cue or paragraph, until the source's candidates commit. */
export interface ChunkRow {
  source_id: string;
  /** The position among the source's messages, from 0. */
  turn: number;
  speaker: string | null;
  role: 'user' | 'assistant' | null;
  text: string;
  /** What the writer's clock showed, as if it were UTC, so that its day is the writer's. */
  at: Date | null;
  /** False for a turn that was processed before and is here as context only. */
  is_new: boolean;
}

/** `extraction.published_candidates`: the most useful first, until governance has filed them. */
export interface ExtractedCandidateRow {
  source_id: string;
  position: number;
  content: string;
  type: MemoryType;
  confidence: number;
  evidence: Evidence[];
  /** Without one, a commitment is due when its wording says. */
  due_at?: Date | null;
}

/** `embedding.published_models`: the model that searches use, and during a change the one being built to follow it. */
export interface ModelRow {
  role: 'active' | 'next';
  model: string;
  dimensions: number;
}

/**
 * `embedding.published_vectors_v2`: one row for each memory, hidden ones too, and during a change of model up to two.
 * `embedding.published_vectors` has only those of the active model.
 */
export interface VectorRow {
  memory_id: string;
  workspace_id: string;
  model: string;
  /** The memory's version when it was last embedded. */
  version: number;
  content_hash: string;
  /** The whole text, at unit length, as little-endian float32. */
  vector: Buffer;
  /** A long text's parts (`splitIntoParts`), their vectors back to back. Null for a text of one part. */
  parts: Buffer | null;
  /** Rises with every write of a row, in the order of commits. */
  seq: number;
}
