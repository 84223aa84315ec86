import { Column, Entity, JoinColumn, ManyToOne, PrimaryColumn } from 'typeorm';
import type {
  CancellationRow,
  Candidate,
  Evidence,
  Flag,
  Named,
  PairVerdict,
  ScopeKind,
  Sensitivity,
} from '#contracts';
import { FilledColumn, Lookup, StatementColumns } from './columns.js';
import { MemoryEntity } from './memories.js';

@Entity('candidates')
export class ProposalEntity extends StatementColumns {
  @PrimaryColumn('uuid') id!: string;
  @FilledColumn('bigint') seq!: number;
  @Column('uuid') workspace_id!: string;
  /** A held one waits for room under its key's quota, and is shown to nobody. */
  @Column('text') status!: Candidate['status'] | 'held';
  @Column('text') action!: Candidate['action'];
  @Column('uuid', { nullable: true }) target_memory_id!: string | null;
  @Column('text', { nullable: true }) content!: string | null;
  @Column('text', { nullable: true }) content_hash!: string | null;
  @Column('float8') confidence!: number;
  @Column('boolean') quick!: boolean;
  @Column('jsonb') evidence!: Evidence[];
  @Column('uuid') scope_id!: string;
  @Column('text', { nullable: true }) subject!: string | null;
  @Column('text') subject_key!: string;
  @Column('text') sensitivity!: Sensitivity;
  @Column('text', { array: true }) flags!: Flag[];
  @Column('uuid') person_id!: string;
  @Column('uuid', { nullable: true }) key_id!: string | null;
  @Column('text', { nullable: true }) session_id!: string | null;
  @Column('uuid', { nullable: true }) source_id!: string | null;
  @Column('text') fingerprint!: string;
  /** The memories that it duplicated when it was proposed. Only replicas of 0.1.0 read this. */
  @Column('uuid', { array: true }) similar_ids!: string[];
  /** Made by 0.1.0, so no event will have it judged. */
  @Column('boolean') awaits_catch_up!: boolean;
  @Column('uuid', { nullable: true }) memory_id!: string | null;
  @Column('text', { nullable: true }) approved_hash!: string | null;
  @Column('timestamptz') occurred_at!: Date;
  @Column('timestamptz') created_at!: Date;
  @Column('timestamptz', { nullable: true }) reviewed_at!: Date | null;
  @Lookup('slug', 'scopes', 'scope_id') scope!: string;
  @Lookup('kind', 'scopes', 'scope_id') scope_kind!: ScopeKind;
  @Lookup('name', 'people', 'person_id') person_name!: string;
  @Lookup(`json_build_object('id', id, 'name', name)`, 'keys', 'key_id') assistant!: Named | null;
  @ManyToOne(() => MemoryEntity) @JoinColumn({ name: 'memory_id' }) memory?: MemoryEntity | null;
}

/** What an unreviewed proposal does to a memory. It counts only while the memory keeps the wording that was judged. */
@Entity('verdicts')
export class VerdictEntity {
  @PrimaryColumn('uuid') candidate_id!: string;
  @PrimaryColumn('uuid') memory_id!: string;
  @Column('text') content_hash!: string;
  @Column('text') verdict!: PairVerdict;
}

@Entity('filed_sources')
export class FiledSourceEntity {
  @PrimaryColumn('uuid') source_id!: string;
}

/** Erasure and retraction leave this dated mark, so that work that was already queued cannot undo them. */
@Entity('cancellations')
export class CancellationEntity {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') workspace_id!: string;
  /** `text` cancels one wording, by its keyed hash, and not a whole source. */
  @Column('text') kind!: CancellationRow['kind'] | 'text';
  @Column('text') value!: string;
  @Column('uuid', { array: true, nullable: true }) scope_ids!: string[] | null;
  @FilledColumn('timestamptz') at!: Date;
}
