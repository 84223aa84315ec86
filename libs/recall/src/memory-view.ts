import { VERSIONED_FIELDS } from '#contracts';
import { raw } from '#platform';

/** Unlike `published_memories`, which release 0.1.0 reads with `*`, this view can gain columns. */
export const MEMORY_VIEW = raw('governance.published_memories_v2');

const PLACE = ['id', 'seq', 'workspace_id', 'workspace_slug', 'scope_id', 'scope', 'subject', 'subject_key'];
const RELATIONS = ['conflicts', 'predecessors', 'successor'];
const DERIVED = ['session_id', 'term_count', 'clean_scan', 'created_at'];
const COLUMNS = [...PLACE, ...VERSIONED_FIELDS, ...RELATIONS, ...DERIVED];

/** The select list of a `MemoryRow`, from `MEMORY_VIEW` under the name `memory`. */
export const MEMORY_COLUMNS = raw(COLUMNS.map((column) => `memory.${column}`).join(', '));
