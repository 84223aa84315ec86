import { Column, Entity, PrimaryColumn, VirtualColumn } from 'typeorm';
import { Access, Role, ScopeKind, Sensitivity, type WorkspaceRef } from '#contracts';
import { FilledColumn, Lookup } from './columns.js';

@Entity('workspaces')
export class WorkspaceEntity {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') slug!: string;
  @FilledColumn('timestamptz') created_at!: Date;
}

@Entity('people')
export class PersonEntity {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') workspace_id!: string;
  @Column('text') email!: string;
  @Column('text') name!: string;
  @Column('text') role!: Role;
  @Column('text', { nullable: true }) password_hash!: string | null;
  @Column('timestamptz', { nullable: true }) removed_at!: Date | null;
  @Column('timestamptz') created_at!: Date;
  @Lookup(`json_build_object('id', id, 'slug', slug)`, 'workspaces', 'workspace_id') workspace!: WorkspaceRef;
  @VirtualColumn('text', { query: (row) => `select slug from governance.scopes where person_id = ${row}.id` })
  personal_scope!: string;
}

@Entity('scopes')
export class ScopeEntity {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') workspace_id!: string;
  @Column('text') slug!: string;
  @Column('text') name!: string;
  @Column('text') kind!: ScopeKind;
  @Column('uuid', { nullable: true }) person_id!: string | null;
  @Lookup('email', 'people', 'person_id') person_email!: string | null;
}

@Entity('grants')
export class GrantEntity {
  @PrimaryColumn('uuid') person_id!: string;
  @PrimaryColumn('uuid') scope_id!: string;
  @Column('text') access!: Access;
}

@Entity('sign_ins')
export class SignInEntity {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') person_id!: string;
  @Column('text') token_hash!: string;
  @Column('uuid', { nullable: true }) active_client_id!: string | null;
  @Column('timestamptz') expires_at!: Date;
}

@Entity('keys')
export class KeyEntity {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') workspace_id!: string;
  @Column('uuid') person_id!: string;
  @Column('text') name!: string;
  @Column('text') secret_hash!: string;
  /** For everything. */
  @Column('boolean') trusted!: boolean;
  @Column('boolean', { default: false }) trusted_for_subjects!: boolean;
  @Column('boolean', { default: false }) may_erase_subjects!: boolean;
  @Column('uuid', { array: true, nullable: true }) scope_ids!: string[] | null;
  @Column('text', { nullable: true }) max_sensitivity!: Sensitivity | null;
  @Column('uuid', { nullable: true }) active_client_id!: string | null;
  @Column('timestamptz', { nullable: true }) expires_at!: Date | null;
  @Column('timestamptz', { nullable: true }) revoked_at!: Date | null;
  @Column('timestamptz', { nullable: true }) last_used_at!: Date | null;
  @Column('timestamptz') created_at!: Date;
  @Lookup('name', 'people', 'person_id') person_name!: string;
  @VirtualColumn('text', {
    query: (row) =>
      `array(select slug from governance.scopes where id = any(${row}.scope_ids) order by slug)`,
  })
  scope_slugs!: string[];
}
