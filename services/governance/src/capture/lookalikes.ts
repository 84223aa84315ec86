import { Injectable } from '@nestjs/common';
import { Calls } from '#bus';
import { findNeighbours, judgePairs, type MemoryRow, type Probe } from '#contracts';
import { Database, sql } from '#platform';
import { maySee, type Caller } from '#policy';
import { termsOf } from '#text';
import { at } from '../batch.js';
import { orElse } from '../outages.js';
import type { Draft } from './drafting.js';

const MOST_JUDGED = 3;
const LEAST_SIMILARITY = 0.7;
const LEAST_SHARED_TERMS = 0.4;
const MOST_PROBED_TERMS = 24;
/** Enough to reach every memory with a rare word, and the latest ones, which the index may not have yet. */
const POSTINGS_PER_TERM = 40;
const NEIGHBOURS_DEADLINE_MS = 5000;

export interface Lookalike {
  id: string;
  content_hash: string;
  /** Cosine, or the share of common words where the index had no say. */
  similarity: number;
  duplicate: boolean;
}

export interface Lookup {
  draft: Draft;
  scopeIds: string[];
  subjectKeys: string[];
}

type Nominee = Pick<
  MemoryRow,
  'id' | 'content' | 'content_hash' | 'scope_id' | 'subject_key' | 'sensitivity' | 'flags'
> & {
  /** The wording before any merge. */
  anchor: string | null;
};

/** In a batch each text is compared several times, and split into terms once. */
function termSets(): (text: string) => Set<string> {
  const sets = new Map<string, Set<string>>();
  return (text) => {
    const terms = sets.get(text) ?? new Set(termsOf(text));
    sets.set(text, terms);
    return terms;
  };
}

const sharedTerms = (ours: Set<string>, theirs: Set<string>): number =>
  [...ours].filter((term) => theirs.has(term)).length / Math.max(ours.size, theirs.size, 1);

/** Finds the open memories that a draft resembles, by words and by meaning, and asks which say the same. */
@Injectable()
export class Lookalikes {
  constructor(
    private readonly calls: Calls,
    private readonly database: Database,
  ) {}

  async find(caller: Caller, lookups: Lookup[]): Promise<Lookalike[][]> {
    if (lookups.length === 0) return [];
    const probes = lookups.map(({ draft, scopeIds, subjectKeys }) => ({
      text: draft.content,
      scope_ids: scopeIds,
      subject_keys: subjectKeys,
      sensitivities: caller.sensitivities,
    }));
    const [byWords, byMeaning] = await Promise.all([
      this.nominateByWords(probes),
      this.nominateByMeaning(caller, probes),
    ]);
    const nominees = await this.read(
      caller,
      [...byWords.flat(), ...byMeaning.flatMap((hits) => [...hits.keys()])],
      lookups,
    );

    const termsIn = termSets();
    const shortlists = lookups.map(({ draft, scopeIds, subjectKeys }, index) =>
      nominees
        .filter(
          ({ scope_id, subject_key }) => scopeIds.includes(scope_id) && subjectKeys.includes(subject_key),
        )
        .flatMap((memory) => {
          if (memory.content_hash === draft.content_hash) return [{ memory, similarity: 1, same: true }];
          const byWordsAlone = at(byWords, index).includes(memory.id)
            ? sharedTerms(termsIn(memory.content), termsIn(draft.content))
            : 0;
          const similarity = byMeaning[index]?.get(memory.id) ?? byWordsAlone;
          return similarity >= LEAST_SHARED_TERMS ? [{ memory, similarity, same: false }] : [];
        })
        .sort((a, b) => Number(b.same) - Number(a.same) || b.similarity - a.similarity)
        .slice(0, MOST_JUDGED)
        .map((match) => ({ ...match, later: draft.content })),
    );
    const duplicates = await this.judge(caller, shortlists.filter((list) => !list[0]?.same).flat());
    return shortlists.map((list) =>
      list.map((match) => ({
        id: match.memory.id,
        content_hash: match.memory.content_hash,
        similarity: match.similarity,
        duplicate: match.same || duplicates.has(match),
      })),
    );
  }

  private async nominateByWords(probes: (Probe & { text: string })[]): Promise<string[][]> {
    const rows = probes.map(({ text, ...filter }, place) => ({
      ...filter,
      place,
      terms: [...new Set(termsOf(text))].sort((a, b) => b.length - a.length).slice(0, MOST_PROBED_TERMS),
    }));
    const hits = await this.database.rows<{ place: number; id: string }>(sql`
      select probe.place, (select id from governance.memories where seq = best.memory_seq)
      from jsonb_to_recordset(${JSON.stringify(rows)}::jsonb)
        as probe(place int, scope_ids uuid[], subject_keys text[], sensitivities text[], terms text[]),
      lateral (
        select memory_seq from unnest(scope_ids) scope(id), unnest(terms) word(term), lateral (
          select memory_seq, term_count from governance.terms
          where scope_id = scope.id and term = word.term collate "C"
            and subject_key = any(subject_keys) and sensitivity = any(sensitivities)
          order by memory_seq desc limit ${POSTINGS_PER_TERM}) posting
        group by memory_seq order by count(*) desc, min(term_count), memory_seq desc limit ${MOST_JUDGED + 2}) best`);
    return probes.map((_, index) => hits.filter(({ place }) => place === index).map(({ id }) => id));
  }

  private async nominateByMeaning(caller: Caller, probes: Probe[]): Promise<Map<string, number>[]> {
    const request = {
      workspace_id: caller.workspace.id,
      probes,
      limit: MOST_JUDGED,
      min_similarity: LEAST_SIMILARITY,
    };
    const asking = this.calls.ask(findNeighbours, request, { deadlineMs: NEIGHBOURS_DEADLINE_MS });
    const { neighbours } = await orElse(asking, { neighbours: [] });
    return neighbours.map(
      (hits) => new Map(hits.map(({ memory_id, similarity }) => [memory_id, similarity])),
    );
  }

  private async read(caller: Caller, ids: string[], lookups: Lookup[]): Promise<Nominee[]> {
    const hashes = lookups.map(({ draft }) => draft.content_hash);
    const rows = await this.database.rows<Nominee>(sql`
      select id, content, content_hash, scope_id, subject_key, sensitivity, flags,
        (select content from governance.memory_versions worded
         where memory_id = memory.id and memory.version > 1 and change in ('created', 'edited', 'reverted')
           and not exists (
             select from governance.memory_versions previous
             where (previous.memory_id, previous.version, previous.content) = (memory.id, worded.version - 1, worded.content))
         order by version desc limit 1) as anchor
      from governance.memories memory
      where (id = any(${ids}::uuid[]) or (workspace_id = ${caller.workspace.id} and content_hash = any(${hashes})))
        and is_current and completed_at is null`);
    return rows.filter((row) => maySee(caller, row));
  }

  /** A duplicate must match the wording before any merge too, or small steps would drift to another claim. */
  private async judge<Match extends { memory: Nominee; later: string }>(
    caller: Caller,
    matches: Match[],
  ): Promise<Set<Match>> {
    const questions = matches.flatMap((match) =>
      [...new Set([match.memory.content, match.memory.anchor ?? match.memory.content])].map((earlier) => ({
        match,
        earlier,
      })),
    );
    if (questions.length === 0) return new Set();
    const asking = this.calls.ask(judgePairs, {
      workspace_id: caller.workspace.id,
      pairs: questions.map(({ match, earlier }) => ({ earlier, later: match.later })),
      looking_for: 'duplicates',
      priority: 'interactive',
    });
    const { relations } = await orElse(asking, { relations: [] });
    const differing = new Set(
      questions.filter((_, index) => relations[index] !== 'duplicate').map(({ match }) => match),
    );
    return new Set(matches.filter((match) => !differing.has(match)));
  }
}
