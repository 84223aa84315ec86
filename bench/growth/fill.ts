import { KeyedHasher } from '#platform';
import type { Stage } from '../speed/loading.js';
import { columnsOf } from '../speed/scale.js';

export interface Size {
  memories: number;
  scopes: number;
  subjects: number;
}

export const SEED_SCOPE = 'seed';
/** Holds a tenth of the memories. */
export const LARGE_SCOPE = 'scope-0';
/** Holds every subject with an even number, as the scope of a product with many end users would. */
export const CROWDED_SCOPE = 'scope-1';
export const RARE_TAG = 'rare';
export const COMMON_TAG = 'common';
const AT_ONCE = 20_000;
const TYPES = '{fact,decision,commitment,preference,lesson}';

export const subjectName = (number: number): string => `user-${number}`;

/** One of the ordinary scopes, which is also that of the subject with this number if it is odd. */
export const scopeName = (number: number, { scopes }: Size): string =>
  `scope-${2 + (Math.floor(number / 2) % (scopes - 2))}`;

/** Tables that give the scopes, the subjects and the seed's memories by number. */
async function addNumbered({ vouch, owner }: Stage, size: Size, secret: string): Promise<void> {
  const [workspace] = await vouch.sql<{ id: string }>(
    'select id from governance.workspaces where slug = $1',
    [owner.slug],
  );
  const id = workspace?.id ?? '';
  const hasher = new KeyedHasher(secret);
  const names = Array.from({ length: size.subjects }, (_, number) => subjectName(number));
  await vouch.sql(`
    create schema bench;
    create table bench.subjects (number int primary key, name text, key text);
    create table bench.scopes as select number, gen_random_uuid() as id from generate_series(0, ${size.scopes - 1}) number;
    insert into governance.scopes (id, workspace_id, slug, name, kind)
      select id, '${id}', 'scope-' || number, 'Scope ' || number, 'client' from bench.scopes;
    create table bench.seeds as select row_number() over (order by seq) - 1 as number, id, seq
      from governance.published_memories where scope = '${SEED_SCOPE}'`);
  await vouch.sql(
    'insert into bench.subjects select place - 1, name, key from unnest($1::text[], $2::text[]) with ordinality given (name, key, place)',
    [names, names.map((name) => hasher.subjectKey(id, name))],
  );
  await vouch.sql('analyze');
}

/** Copies of the seed's memories, with their versions, postings and vectors. Four in ten have a subject. */
async function copyStatement({ vouch }: Stage, { scopes, subjects }: Size): Promise<string> {
  const own = ['content', 'content_hash', 'type', 'tags', 'occurred_at'];
  const placed = ['scope_id', 'subject_key'];
  const memory = await columnsOf(vouch, 'governance.memories', ['id', 'subject', ...placed, ...own]);
  const version = await columnsOf(vouch, 'governance.memory_versions', ['memory_id', ...own]);
  const posting = await columnsOf(vouch, 'governance.terms', ['memory_seq', ...placed]);
  const vector = await columnsOf(vouch, 'embedding.vectors', ['memory_id', 'content_hash']);
  const ownValues = `content || ' (' || n || ')', new_hash, ('${TYPES}'::text[])[1 + abs(hashint4(n)) % 5],
    array[case when n < 20 then '${RARE_TAG}' else '${COMMON_TAG}' end], occurred_at - n * interval '1 second'`;
  return `
    with dealt as (
      select n, case when n % 10 between 1 and 4 then (n / 10 * 4 + n % 10) % ${subjects} end as subject_number
      from generate_series($1::int, $2::int) n
    ), pair as materialized (
      select n, seed.id as old_id, seed.seq as old_seq, gen_random_uuid() as new_id, md5(n::text) as new_hash,
        scope.id as new_scope, subject.name as new_subject, coalesce(subject.key, '') as new_key
      from dealt
      join bench.seeds seed on seed.number = abs(hashint4(-n)::bigint) % (select count(*) from bench.seeds)
      join bench.scopes scope on scope.number = case
        when n % 10 = 0 then 0 when subject_number % 2 = 0 then 1
        else 2 + coalesce(subject_number / 2, n / 10 * 5 + n % 10) % ${scopes - 2} end
      left join bench.subjects subject on subject.number = subject_number
    ), copied as (
      insert into governance.memories (id, subject, ${placed.join()}, ${own.join()}, ${memory})
      select new_id, new_subject, new_scope, new_key, ${ownValues}, ${memory}
      from pair join governance.memories on id = old_id order by n
      returning id as new_id, seq as new_seq
    ), versions as (
      insert into governance.memory_versions (memory_id, ${own.join()}, ${version})
      select new_id, ${ownValues}, ${version} from pair join governance.memory_versions on memory_id = old_id
    ), postings as (
      insert into governance.terms (memory_seq, ${placed.join()}, ${posting})
      select new_seq, new_scope, new_key, ${posting}
      from pair join copied using (new_id) join governance.terms on memory_seq = old_seq order by new_seq
    )
    insert into embedding.vectors (memory_id, content_hash, ${vector})
    select new_id, new_hash, ${vector} from pair join embedding.vectors on memory_id = old_id`;
}

/** As many copies of one rejected proposal as a tenth of the memories. */
async function addRejected({ vouch }: Stage, { memories }: Size): Promise<void> {
  const columns = await columnsOf(vouch, 'governance.candidates', ['id', 'fingerprint']);
  await vouch.sql(`
    insert into governance.candidates (id, fingerprint, ${columns})
    select gen_random_uuid(), md5(n::text), ${columns}
    from governance.candidates, generate_series(1, ${Math.floor(memories / 10)}) n where status = 'rejected'`);
}

/** Grows a workspace that has a seed scope and one rejected proposal. It is done in SQL, which spares the models. */
export async function fill(stage: Stage, size: Size, secret: string): Promise<void> {
  const { vouch, onProgress } = stage;
  await addNumbered(stage, size, secret);
  const copy = await copyStatement(stage, size);
  for (let done = 0; done < size.memories; done += AT_ONCE) {
    onProgress(`Making ${size.memories} memories`, done, size.memories);
    await vouch.sql(copy, [done, Math.min(done + AT_ONCE, size.memories) - 1]);
  }
  await addRejected(stage, size);
  await vouch.sql('vacuum analyze');
  await vouch.sql('checkpoint');
}
