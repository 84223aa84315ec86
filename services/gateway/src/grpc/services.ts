import { AccessServiceDefinition } from './generated/vouch/v1/access.js';
import { EventServiceDefinition } from './generated/vouch/v1/events.js';
import { MemoryServiceDefinition } from './generated/vouch/v1/memories.js';
import { OperatorServiceDefinition } from './generated/vouch/v1/operator.js';
import { PeopleServiceDefinition } from './generated/vouch/v1/people.js';
import { ProposalServiceDefinition } from './generated/vouch/v1/proposals.js';
import { RecallServiceDefinition } from './generated/vouch/v1/recall.js';
import { SourceServiceDefinition } from './generated/vouch/v1/sources.js';
import { UpkeepServiceDefinition } from './generated/vouch/v1/upkeep.js';
import { WebhookServiceDefinition } from './generated/vouch/v1/webhooks.js';

export interface Codec {
  encode(message: object): { finish(): Uint8Array };
  decode(bytes: Uint8Array): object;
}

export interface Method {
  name: string;
  requestType: Codec;
  responseType: Codec;
  responseStream: boolean;
}

export const SERVICES: { fullName: string; methods: Record<string, Method> }[] = [
  RecallServiceDefinition,
  MemoryServiceDefinition,
  ProposalServiceDefinition,
  SourceServiceDefinition,
  PeopleServiceDefinition,
  AccessServiceDefinition,
  UpkeepServiceDefinition,
  WebhookServiceDefinition,
  OperatorServiceDefinition,
  EventServiceDefinition,
];
