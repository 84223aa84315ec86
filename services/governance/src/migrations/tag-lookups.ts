import { sqlMigration } from '#platform';
import { foldTag } from '#text';

/** No letter above this has a case. */
const LAST_CASED = 0x1e943;

/** For `translate`, because Postgres's own `lower` depends on the locale. Made only when the migration runs. */
function caseTable(): string {
  const letters = Array.from({ length: LAST_CASED - 0x40 }, (_, at) => String.fromCodePoint(0x41 + at));
  const capitals = letters.filter((letter) => foldTag(letter) !== letter);
  return `'${capitals.join('')}', '${capitals.map(foldTag).join('')}'`;
}

const keysOf = (memory: string) => `governance.tag_key(${memory}.workspace_id, tag), ${memory}.seq`;

export const tagLookups = sqlMigration(
  'GovernanceTagLookups1766620800421',
  () => `
  set local search_path = governance;

  create function tag_key(workspace_id uuid, tag text) returns bigint language plpgsql immutable as $$
  begin
    return hashtextextended(workspace_id::text || case
      when octet_length(tag) = length(tag) then lower(ltrim(tag, '#') collate "C")
      else translate(ltrim(tag, '#'), ${caseTable()}) end, 0);
  end $$;

  create table memory_tags (
    tag_key bigint not null,
    memory_seq bigint not null references memories (seq) on delete cascade,
    primary key (tag_key, memory_seq)
  );
  create index on memory_tags (memory_seq);

  -- Triggers, so that what replicas of 0.1.0 write is found too.
  create function file_tags() returns trigger language plpgsql as $$
  begin
    if tg_op = 'UPDATE' then delete from governance.memory_tags where memory_seq = new.seq; end if;
    insert into governance.memory_tags select distinct ${keysOf('new')} from unnest(new.tags) tag;
    return null;
  end $$;
  create trigger file_new_tags after insert on memories
    for each row when (new.tags <> '{}') execute function file_tags();
  create trigger file_changed_tags after update of tags on memories
    for each row when (new.tags <> old.tags) execute function file_tags();

  insert into memory_tags select distinct ${keysOf('memory')} from memories memory, unnest(tags) tag;
  analyze memory_tags;
  `,
);
