import { Injectable } from '@nestjs/common';
import { Database, KeyedHasher, sql } from '#platform';
import type { Chunk, Conversation } from '../formats/conversation.js';
import { fingerprinter } from './fingerprints.js';
import { isSaidAgain, type Occasion } from './said-again.js';
import type { Destination } from './submission.js';

const CHUNKS_PER_LOOKUP = 1000;

export interface SortedChunk extends Chunk {
  hash: string;
  isNew: boolean;
}

export interface Sorted {
  chunks: SortedChunk[];
  /** It holds most of an earlier source that was marked confidential. */
  repeatsConfidential: boolean;
}

interface Match extends Occasion {
  hash: string;
  source_id: string;
  confidential: boolean;
  new_chunks: number;
}

const characters = (text: string): number => text.length - (text.match(/[\ud800-\udbff]/g)?.length ?? 0);

function* inBatches(chunks: Iterable<Chunk>, mostCharacters: number): Generator<Chunk[]> {
  let batch: Chunk[] = [];
  let length = 0;
  for (const chunk of chunks) {
    batch.push(chunk);
    length += chunk.text.length;
    if (batch.length < CHUNKS_PER_LOOKUP && length <= mostCharacters) continue;
    yield batch;
    [batch, length] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

/** Tells the chunks that were processed before, for this person, scope and subject, from the new ones. */
@Injectable()
export class KnownChunks {
  constructor(
    private readonly database: Database,
    private readonly hasher: KeyedHasher,
  ) {}

  /** Reads no further once the new text is over `limit` characters, and then returns undefined. */
  async sort(conversation: Conversation, to: Destination, limit: number): Promise<Sorted | undefined> {
    const fingerprint = fingerprinter((...parts) =>
      this.hasher.hash('chunk', to.caller.person.id, to.scope.id, to.subjectKey, parts),
    );
    const sorted: Sorted = { chunks: [], repeatsConfidential: false };
    const matchesBySource = new Map<string, number>();
    let room = limit;

    for (const batch of inBatches(conversation.chunks, limit)) {
      // A character is one or two code units, so a chunk this long was never accepted and is not worth hashing.
      if (batch.some(({ text }) => text.length > 2 * limit)) return undefined;
      const hashed = batch.map((chunk) => ({ ...chunk, hash: fingerprint(chunk) }));
      const matches = await this.matches(hashed.map(({ hash }) => hash));
      const known = new Map(hashed.map(({ hash }): [string, Match[]] => [hash, []]));
      for (const match of matches) known.get(match.hash)?.push(match);

      for (const chunk of hashed) {
        const isNew = (known.get(chunk.hash) ?? []).every((earlier) =>
          isSaidAgain(chunk, conversation, earlier),
        );
        if (isNew) room -= characters(chunk.text);
        sorted.chunks.push({ ...chunk, isNew });
      }
      if (room < 0) return undefined;

      for (const earlier of matches.filter(({ confidential }) => confidential)) {
        const count = (matchesBySource.get(earlier.source_id) ?? 0) + 1;
        matchesBySource.set(earlier.source_id, count);
        sorted.repeatsConfidential ||= 2 * count > earlier.new_chunks;
      }
    }
    return sorted;
  }

  /** An erased subject's hashes stop counting at once, before this service has heard of the erasure. */
  private matches(hashes: string[]): Promise<Match[]> {
    return this.database.rows<Match>(sql`
      select encode(known.hash, 'hex') as hash, source_id, confidential, new_chunks, session_id, occurred_at
      from ingest.chunk_hashes known join ingest.sources source on source.id = known.source_id
      where known.hash = any(${hashes.map((hash) => `\\x${hash}`)}::bytea[])
        and source.extracted_at is not null
        and not exists (
          select from governance.published_cancellations erasure
          where erasure.workspace_id = source.workspace_id and erasure.kind = 'subject'
            and erasure.value = source.subject_key and erasure.at >= source.accepted_at
            and (erasure.scope_ids is null or source.scope_id = any(erasure.scope_ids)))`);
  }
}
