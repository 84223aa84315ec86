import { sql, type Sql } from '#platform';

/** Whether a relation named `memory` meets a JSON path predicate, if there is one. Times are in milliseconds. */
export const meets = (condition: string | undefined): Sql => sql`
  (${condition ?? null}::jsonpath is null or jsonb_strip_nulls(jsonb_build_object(
    'id', memory.id, 'subject', memory.subject, 'session_id', memory.session_id,
    'source_id', memory.provenance->'source_id', 'content', memory.content, 'labels', memory.tags || memory.type,
    'occurred_at', round(1000 * extract(epoch from memory.occurred_at)),
    'updated_at', round(1000 * extract(epoch from memory.updated_at)),
    'metadata', memory.metadata)) @@ ${condition ?? null}::jsonpath)`;
