import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { WebhookDelivery, WebhookEvent, WebhookFormat } from '#contracts';
import { FilledColumn } from './columns.js';

@Entity('webhooks')
export class WebhookEntity {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') workspace_id!: string;
  /** Its address and signing secret, encrypted. */
  @Column('text') sealed!: string;
  @Column('text', { array: true }) events!: WebhookEvent[];
  @Column('text') format!: WebhookFormat;
  /** Names the attempt that is under way, in whichever replica. */
  @Column('uuid', { nullable: true }) claim!: string | null;
  /** Nothing is sent before then: an attempt is under way, or the receiver is given a rest. */
  @Column('timestamptz') free_at!: Date;
  @Column('timestamptz') created_at!: Date;
}

@Entity('webhook_deliveries')
export class WebhookDeliveryEntity {
  @PrimaryColumn('uuid') id!: string;
  @FilledColumn('bigint') seq!: number;
  @Column('uuid') webhook_id!: string;
  @Column('text') type!: WebhookEvent | 'digest' | 'webhook.test';
  /** An event's data, or a digest's counts by event. */
  @Column('jsonb') data!: object;
  /** A digest that further events still join. */
  @Column('boolean') gathering!: boolean;
  @Column('text') status!: WebhookDelivery['status'];
  @Column('int') attempts!: number;
  @Column('int', { nullable: true }) response_status!: number | null;
  @Column('text', { nullable: true }) error!: string | null;
  @Column('timestamptz', { nullable: true }) last_attempt_at!: Date | null;
  @Column('timestamptz', { nullable: true }) next_attempt_at!: Date | null;
  @Column('timestamptz') created_at!: Date;
}
