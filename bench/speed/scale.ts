import type { Vouch } from '../../testing/index.js';
import { familyTotal, megabytesOf } from '../support/index.js';
import { KINDS, type Baseline } from './baseline.js';
import { PATIENCE_MS, type Stage } from './loading.js';
import { heading, report, reportNotRun, reportTiming } from './report.js';
import { race, vouchSide } from './sides.js';

const SCOPES = 10;

/** The columns that a copy keeps as they are. */
export async function columnsOf(vouch: Vouch, table: string, except: string[]): Promise<string> {
  const rows = await vouch.sql<{ name: string }>(
    `select attname as name from pg_attribute
     where attrelid = $1::regclass and attnum > 0 and attgenerated = '' and attidentity = '' and attname <> all($2)`,
    [table, except],
  );
  return rows.map(({ name }) => name).join(', ');
}

/** Copies a scope's memories, versions, postings and vectors in SQL, which spares embedding them again. */
async function copyScope({ vouch, owner }: Stage, from: string, to: string): Promise<void> {
  const { id: scopeId } = await owner.addScope(to);
  const memory = await columnsOf(vouch, 'governance.memories', ['id', 'scope_id']);
  const version = await columnsOf(vouch, 'governance.memory_versions', ['memory_id']);
  const posting = await columnsOf(vouch, 'governance.terms', ['scope_id', 'memory_seq']);
  const vector = await columnsOf(vouch, 'embedding.vectors', ['memory_id']);
  await vouch.sql(
    `with pair as materialized (
       select id as old_id, seq as old_seq, gen_random_uuid() as new_id
       from governance.published_memories where scope = $1 and subject is null order by seq
     ), copied as (
       insert into governance.memories (id, scope_id, ${memory})
       select new_id, $2, ${memory} from pair join governance.memories on id = old_id order by old_seq
       returning id as new_id, seq as new_seq
     ), versions as (
       insert into governance.memory_versions (memory_id, ${version})
       select new_id, ${version} from pair join governance.memory_versions on memory_id = old_id
     ), postings as (
       insert into governance.terms (scope_id, memory_seq, ${posting})
       select $2, new_seq, ${posting} from pair join copied using (new_id) join governance.terms on memory_seq = old_seq
       order by new_seq
     )
     insert into embedding.vectors (memory_id, ${vector})
     select new_id, ${vector} from pair join embedding.vectors on memory_id = old_id`,
    [from, scopeId],
  );
}

function reportMemory(vouch: Vouch): void {
  const label = 'Memory of all processes, Postgres and NATS too, MB';
  try {
    const value = familyTotal(vouch.process.pid ?? 0, (pid) => megabytesOf(pid, 'Pss'));
    report({ label, value, atMost: 1500 });
  } catch (error) {
    reportNotRun(label, error);
  }
}

export async function measureScale(stage: Stage, baseline: Baseline, size: number) {
  const { vouch, owner, onProgress } = stage;
  heading(`Search at ${SCOPES * size} memories in ${SCOPES} scopes`);
  const { scope, questions } = baseline;
  const copies = Array.from({ length: SCOPES - 1 }, (_, index) => `copy-${index + 1}`);
  for (const [done, copy] of copies.entries()) {
    onProgress('Copying scopes', done, copies.length);
    await copyScope(stage, scope, copy);
  }
  await vouch.sql('vacuum analyze');
  await vouch.restart();
  await owner.idle(PATIENCE_MS);

  const runs = KINDS.map(({ kind, rerank }) => ({
    small: baseline.timingOf(rerank),
    sides: [
      vouchSide(`One of the ten scopes, ${kind}`, owner, [scope], rerank),
      { ...vouchSide(`All ten at once, ${kind}`, owner, [scope, ...copies], rerank), share: 0.2 },
    ],
  }));
  const timingOf = await race(
    runs.flatMap(({ sides }) => sides),
    questions,
    onProgress,
  );
  for (const { small, sides } of runs) {
    reportTiming(small);
    for (const large of sides.map(timingOf)) {
      reportTiming(large);
      report({ label: `  p95, times that at ${size}`, value: large.p95 / small.p95, atMost: 2 });
    }
  }
  reportMemory(vouch);
}
