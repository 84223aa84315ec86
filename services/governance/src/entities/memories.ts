import { Column, Entity, JoinColumn, ManyToOne, OneToMany, PrimaryColumn } from 'typeorm';
import {
  Conflict,
  ConflictKind,
  MemoryChange,
  Named,
  type MemoryRow,
  type Provenance,
  type Role,
} from '#contracts';
import { FilledColumn, VersionedColumns } from './columns.js';

abstract class MemoryColumns extends VersionedColumns {
  @PrimaryColumn('uuid') id!: string;
  @FilledColumn('bigint') seq!: number;
  @Column('int') version!: number;
  @Column('uuid') workspace_id!: string;
  @Column('uuid') scope_id!: string;
  @Column('text', { nullable: true }) subject!: string | null;
  @Column('text') subject_key!: string;
  @FilledColumn('text', true) session_id!: string | null;
  @Column('int') term_count!: number;
  @Column('text', { nullable: true }) clean_scan?: string | null;
  @Column('timestamptz') created_at!: Date;
}

@Entity('memories')
export class MemoryEntity extends MemoryColumns {
  @Column('timestamptz') last_used_at!: Date;
}

/** The published view: a memory with its slugs, open conflicts and links. It is only read. */
@Entity('published_memories_v2')
export class MemoryView extends MemoryColumns implements MemoryRow {
  @Column('text') workspace_slug!: string;
  @Column('text') scope!: string;
  @Column('json') conflicts!: MemoryRow['conflicts'];
  @Column('json') predecessors!: MemoryRow['predecessors'];
  @Column('json', { nullable: true }) successor!: MemoryRow['successor'];
  @OneToMany(() => VersionEntity, ({ memory }) => memory) versions?: VersionEntity[];
}

@Entity('memory_versions')
export class VersionEntity extends VersionedColumns {
  @PrimaryColumn('uuid') memory_id!: string;
  @PrimaryColumn('int') version!: number;
  @Column('text') change!: MemoryChange;
  @Column('jsonb') changed_by!: Named;
  @Column('uuid', { nullable: true }) origin_key_id!: string | null;
  @Column('text', { nullable: true }) origin_session_id!: string | null;
  @Column('boolean') retracted!: boolean;
  /** The scope that it was in, once the memory has been moved. */
  @Column('uuid', { nullable: true }) former_scope_id?: string | null;
  @ManyToOne(() => MemoryView) @JoinColumn({ name: 'memory_id' }) memory?: MemoryView;
}

/** Someone stored a memory's text again. That makes no version, but the memory then rests on their word too. */
@Entity('restatements')
export class RestatementEntity {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') memory_id!: string;
  /** The version whose text was repeated. */
  @Column('int') version!: number;
  @Column('jsonb') author!: Named;
  @Column('text') author_role!: Role;
  @Column('jsonb') provenance!: Provenance;
  @Column('float8') confidence!: number;
  /** Those of that version's tags that came with it. */
  @Column('text', { array: true }) tags!: string[];
  @Column('uuid', { nullable: true }) origin_key_id!: string | null;
  @Column('text', { nullable: true }) origin_session_id!: string | null;
  @Column('boolean') retracted!: boolean;
}

@Entity('conflicts')
export class ConflictEntity {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') workspace_id!: string;
  @Column('uuid') scope_id!: string;
  @Column('text') kind!: ConflictKind;
  @Column('text') status!: Conflict['status'];
  @Column('uuid') leading_id!: string;
  @Column('uuid') trailing_id!: string;
  @Column('text') pair!: string;
  @Column('boolean') kept_both!: boolean;
  @Column('timestamptz') created_at!: Date;
  @ManyToOne(() => MemoryView) @JoinColumn({ name: 'leading_id' }) leading!: MemoryView;
  @ManyToOne(() => MemoryView) @JoinColumn({ name: 'trailing_id' }) trailing!: MemoryView;
}
