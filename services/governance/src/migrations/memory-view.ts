import { sqlMigration } from '#platform';

/** A later migration publishes columns by listing all that were added since this one, the new ones last. */
export const publishMemories = (...added: string[]) => `
  create or replace view governance.published_memories_v2 as
    select id, seq, workspace_id, scope_id, subject, subject_key, version, content, content_hash, summary, type, tags,
      sensitivity, flags, injection_cleared, tier, confidence, quick, is_current, completed_at, author, author_role,
      provenance, occurred_at, updated_at, session_id, term_count, created_at,
      (select slug from governance.workspaces where id = memory.workspace_id) as workspace_slug,
      (select slug from governance.scopes where id = memory.scope_id) as scope,
      (select coalesce(json_agg(json_build_object(
          'id', conflict.id, 'kind', conflict.kind, 'memory_id', other.id, 'leading', conflict.leading_id = memory.id,
          'sensitivity', other.sensitivity, 'flags', other.flags) order by conflict.id), '[]')
        from governance.conflicts conflict join governance.memories other
          on other.id = case when conflict.leading_id = memory.id then conflict.trailing_id else conflict.leading_id end
        where conflict.status = 'open' and (conflict.leading_id = memory.id or conflict.trailing_id = memory.id)
      ) as ${['conflicts', ...added].join(', ')}
    from governance.memories memory;`;

export const memoryView = sqlMigration('GovernanceMemoryView1766620800130', publishMemories());
