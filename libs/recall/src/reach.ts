import { sql, type Sql } from '#platform';
import type { Reach } from '#policy';

/** The policy's reach as a condition on a relation named `memory`. Scope ids belong to one workspace. */
export const withinReach = (reach: Reach): Sql =>
  sql`memory.scope_id = any(${reach.scopeIds}::uuid[]) and memory.sensitivity = any(${reach.sensitivities}::text[])`;

/** What a recall may return: current memories within reach, of the subjects covered. */
export const recallable = (reach: Reach, subjectKeys: string[]): Sql =>
  sql`memory.is_current and ${withinReach(reach)} and memory.subject_key = any(${subjectKeys}::text[])`;
