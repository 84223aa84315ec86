import type { NewEvent } from '#bus';
import { type Metadata, type SourceKind, VouchError } from '#contracts';
import { sql, type Transaction } from '#platform';
import { actorOf, type Caller, type ReadableScope } from '#policy';
import { withContext } from './context.js';
import type { SortedChunk } from './known-chunks.js';
import type { Screened } from './screening.js';

const MOST_SPEAKERS = 200;

export interface NewSource {
  id: string;
  caller: Caller;
  scope?: ReadableScope;
  subject?: string;
  subjectKey: string;
  kind: SourceKind;
  sessionId?: string;
  filename?: string;
  title?: string;
  warnings?: string[];
  metadata?: Metadata;
  occurredAt?: Date;
  utcOffset?: number;
  skipReview?: boolean;
  outcome: Screened | VouchError;
}

/** Extraction counts days in UTC, so it is given the time that the writer's own clock showed. */
function onWritersClock(chunk: SortedChunk, source: NewSource): Date | null {
  const { at, utcOffset } = chunk.at ? chunk : { at: source.occurredAt, utcOffset: source.utcOffset };
  return at && utcOffset ? new Date(at.getTime() + 60_000 * utcOffset) : chunk.at;
}

async function saveText(tx: Transaction, source: NewSource, chunks: SortedChunk[]): Promise<void> {
  const { id } = source;
  const rows = withContext(chunks).map((chunk, position) => ({
    turn: chunk.turn,
    speaker: chunk.speaker,
    role: chunk.role,
    text: chunk.text,
    at: onWritersClock(chunk, source),
    position,
    is_new: chunk.isNew,
  }));
  const hashes = chunks.filter(({ isNew }) => isNew).map(({ hash }) => `\\x${hash}`);
  await tx.run(sql`
    with hashes as (
      insert into ingest.chunk_hashes (hash, source_id) select unnest(${hashes}::bytea[]), ${id})
    insert into ingest.chunks (source_id, position, turn, speaker, role, text, at, is_new)
    select ${id}, position, turn, speaker, role, text, at, is_new
    from json_populate_recordset(null::ingest.chunks, ${JSON.stringify(rows)}::json)`);
}

/** Saves a source, refused or not, and returns the events to record. One that is there already is left alone. */
export async function saveSource(tx: Transaction, source: NewSource): Promise<NewEvent[]> {
  const { id, caller, scope, kind, outcome } = source;
  const [refusal, screened] = outcome instanceof VouchError ? [outcome] : [undefined, outcome];
  const chunks = screened?.chunks ?? [];
  const newChunks = chunks.filter(({ isNew }) => isNew).length;
  const speakers = [...new Set(chunks.flatMap(({ speaker, role }) => speaker ?? role ?? []))];
  const occurredAt = source.occurredAt ?? chunks.findLast(({ at }) => at)?.at ?? new Date();
  const doneAt = screened && newChunks === 0 ? new Date() : null;

  // It is dated from the start of its request, so that a cancellation that has yet to commit covers it.
  const inserted = await tx.run(sql`
    insert into ingest.sources (
      id, workspace_id, workspace_slug, kind, scope_id, scope, subject, subject_key, session_id, filename,
      person_id, person_name, key_id, skip_review, confidential, title, speakers, message_count, new_chunks,
      occurred_at, extracted_at, filed_at, closed_reason, warnings, accepted_at, metadata)
    values (
      ${id}, ${caller.workspace.id}, ${caller.workspace.slug}, ${kind}, ${scope?.id}, ${scope?.slug},
      ${source.subject}, ${source.subjectKey}, ${source.sessionId}, ${source.filename},
      ${caller.person.id}, ${caller.person.name}, ${caller.key?.id}, ${source.skipReview ?? false},
      ${screened?.confidential ?? false}, ${newChunks > 0 ? source.title : null},
      ${speakers.slice(0, MOST_SPEAKERS)}, ${new Set(chunks.map(({ turn }) => turn)).size}, ${newChunks},
      ${occurredAt.toISOString()}, ${doneAt}, ${doneAt}, ${refusal?.message}, ${source.warnings ?? []},
      coalesce(${caller.beganAt}, now()),
      ${newChunks > 0 && source.metadata ? JSON.stringify(source.metadata) : null}::jsonb)
    on conflict (id) do nothing`);
  if (!inserted || !screened || !scope || newChunks === 0) return [];

  await saveText(tx, source, chunks);
  const { flags, sensitivity } = screened;
  const about = { workspace: caller.workspace, actor: actorOf(caller), targetId: id };
  const events: NewEvent[] = [
    {
      ...about,
      name: 'source.accepted',
      data: { source_id: id, scope: scope.slug, kind, new_chunks: newChunks },
    },
  ];
  if (flags.length > 0) events.push({ ...about, name: 'guardrail.flagged', data: { flags, sensitivity } });
  return events;
}
