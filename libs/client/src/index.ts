export type {
  AuditEntry,
  Brief,
  Candidate,
  Conflict,
  DeadLetter,
  ImportReport,
  Key,
  Me,
  Memory,
  MemoryType,
  Person,
  Problem,
  Scope,
  Sensitivity,
  SessionMessage,
  Source,
  Status,
  TrustedFor,
} from '#contracts';
export { VouchError, type VouchErrorCode } from './error.js';
export type { Paged } from './paging.js';
export { supersedingWarnings, type Audience } from './superseding.js';
export type { RequestOptions, VouchOptions } from './transport.js';
export type { Input, Output } from './types.js';
export { Vouch, type Upload } from './vouch.js';
