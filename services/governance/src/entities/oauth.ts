import { Column, Entity, JoinColumn, ManyToOne, PrimaryColumn } from 'typeorm';
import { Sensitivity, type GrantToken } from '#contracts';
import { KeyEntity, PersonEntity } from './identity.js';

@Entity('oauth_clients')
export class OAuthClientEntity {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') name!: string;
  @Column('text', { array: true }) redirect_uris!: string[];
  @Column('boolean') consented!: boolean;
}

@Entity('oauth_grants')
export class OAuthGrantEntity {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') client_id!: string;
  @Column('uuid') person_id!: string;
  @Column('uuid', { array: true, nullable: true }) scope_ids!: string[] | null;
  @Column('text', { nullable: true }) max_sensitivity!: Sensitivity | null;
  @Column('text') redirect_uri!: string;
  @Column('text') code_challenge!: string;
  @Column('uuid', { nullable: true }) key_id!: string | null;
  @Column('timestamptz', { nullable: true }) access_expires_at!: Date | null;
  @ManyToOne(() => OAuthClientEntity) @JoinColumn({ name: 'client_id' }) client!: OAuthClientEntity;
  @ManyToOne(() => PersonEntity) @JoinColumn({ name: 'person_id' }) person!: PersonEntity;
  @ManyToOne(() => KeyEntity) @JoinColumn({ name: 'key_id' }) key!: KeyEntity | null;
}

@Entity('oauth_vouchers')
export class GrantTokenEntity {
  @PrimaryColumn('text') hash!: string;
  @Column('text') kind!: GrantToken['kind'];
  @Column('uuid') grant_id!: string;
  @Column('timestamptz', { nullable: true }) spent_at!: Date | null;
  /** How many refreshes in a row, up to the one that gave this token, were asked for more than once. */
  @Column('int', { default: 0 }) shared_refreshes!: number;
  @Column('timestamptz') expires_at!: Date;
  @ManyToOne(() => OAuthGrantEntity) @JoinColumn({ name: 'grant_id' }) grant!: OAuthGrantEntity;
}
