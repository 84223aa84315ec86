import { sql, type Sql } from '#platform';
import type { Reach } from '#policy';

/** The policy's reach as a condition on a relation named `memory`. Scope ids belong to one workspace. */
export const withinReach = (reach: Reach): Sql =>
  sql`memory.scope_id = any(${reach.scopeIds}::uuid[]) and memory.sensitivity = any(${reach.sensitivities}::text[])`;

export const UNEXPIRED = sql`(memory.expires_at is null or memory.expires_at > now())`;

/** What a recall may return: current, unexpired memories within reach, of the subjects covered. */
export const recallable = (reach: Reach, subjectKeys: string[]): Sql =>
  sql`memory.is_current and ${UNEXPIRED} and ${withinReach(reach)} and memory.subject_key = any(${subjectKeys}::text[])`;
