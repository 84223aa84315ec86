import { Column, VirtualColumn } from 'typeorm';
import type {
  Flag,
  MemoryType,
  Metadata,
  Named,
  Provenance,
  Role,
  Statement,
  Tier,
  Versioned,
} from '#contracts';

/** A column that Postgres fills. */
export const FilledColumn = (type: 'bigint' | 'text' | 'timestamptz', nullable = false) =>
  Column({ type, nullable, insert: false, update: false });

/** A read-only field that is looked up in another table, by the id in this row's `idColumn`. */
export const Lookup = (value: string, table: string, idColumn: string) =>
  VirtualColumn('text', {
    query: (row) => `select ${value} from governance.${table} where id = ${row}.${idColumn}`,
  });

/** The columns of a `Statement`, less `content`, which a proposal may lack. */
export abstract class StatementColumns implements Omit<Statement, 'content'> {
  @Column('text') type!: MemoryType;
  @Column('text', { array: true }) tags!: string[];
  @Column('timestamptz', { nullable: true }) due_at!: Date | null;
  @Column('timestamptz', { nullable: true }) expires_at!: Date | null;
  @Column('jsonb') metadata!: Metadata;
}

export abstract class VersionedColumns extends StatementColumns implements Versioned {
  abstract version: number;
  @Column('text') content!: string;
  @Column('text') content_hash!: string;
  @Column('text') summary!: string;
  @Column('text') sensitivity!: Versioned['sensitivity'];
  @Column('text', { array: true }) flags!: Flag[];
  @Column('boolean') injection_cleared!: boolean;
  @Column('text') tier!: Tier;
  @Column('float8') confidence!: number;
  @Column('boolean') quick!: boolean;
  @Column('boolean') is_current!: boolean;
  @Column('timestamptz', { nullable: true }) completed_at!: Date | null;
  @Column('jsonb') author!: Named;
  @Column('text') author_role!: Role;
  @Column('jsonb') provenance!: Provenance;
  @Column('timestamptz') occurred_at!: Date;
  @Column('timestamptz', { nullable: true }) valid_until!: Date | null;
  @Column('uuid', { nullable: true }) superseded_by!: string | null;
  @Column('timestamptz') updated_at!: Date;
}
