import { Injectable } from '@nestjs/common';
import { Calls } from '#bus';
import { findNeighbours, judgePairs, pick, verdictsOf, type MemoryRow, type Probe } from '#contracts';
import { Database, sql } from '#platform';
import { maySee, type Caller } from '#policy';
import { UNEXPIRED } from '#recall';
import { termsOf } from '#text';
import { accepted, mapAccepted, orElse, zip, type Attempt } from '../../shared/index.js';
import type { Draft } from './draft-builder.js';
import type { Marks } from './text-checker.js';

const MOST_JUDGED = 3;
const LEAST_SIMILARITY = 0.7;
const LEAST_SHARED_TERMS = 0.4;
const MOST_PROBED_TERMS = 24;
/** Enough to reach every memory with a rare word, and the latest ones, which the index may not have yet. */
const POSTINGS_PER_TERM = 40;
const NEIGHBOURS_DEADLINE_MS = 5000;

interface Match {
  /** `anchor` is the wording before any merge. */
  memory: Pick<MemoryRow, 'id' | 'content' | 'content_hash' | 'scope_id' | 'subject_key' | keyof Marks> & {
    anchor: string | null;
  };
  /** Calibrated similarity, or the share of common words where the index had no say. */
  similarity: number;
  duplicate: boolean;
}

export type ComparedDraft = Draft & { similar: Match[] };
export type Area = Pick<Probe, 'scope_ids' | 'subject_keys'>;

/** One draft's search, which each step fills in further. */
interface Search {
  draft: ComparedDraft;
  probe: Probe;
  terms: Set<string>;
  byWords: string[];
  byMeaning: Map<string, number>;
}

export const sharedTerms = (ours: Set<string>, theirs: Set<string>): number =>
  [...ours].filter((term) => theirs.has(term)).length / Math.max(ours.size, theirs.size, 1);

function shortlist(search: Search, nominees: Map<Match['memory'], Set<string>>): Match[] {
  const { draft, probe, terms, byWords, byMeaning } = search;
  return [...nominees]
    .flatMap(([memory, itsTerms]) => {
      if (!probe.scope_ids.includes(memory.scope_id) || !probe.subject_keys.includes(memory.subject_key))
        return [];
      if (memory.content_hash === draft.content_hash) return { memory, similarity: 1, duplicate: true };
      const similarity =
        byMeaning.get(memory.id) ?? (byWords.includes(memory.id) ? sharedTerms(itsTerms, terms) : 0);
      return similarity >= LEAST_SHARED_TERMS ? { memory, similarity, duplicate: false } : [];
    })
    .sort((a, b) => Number(b.duplicate) - Number(a.duplicate) || b.similarity - a.similarity)
    .slice(0, MOST_JUDGED);
}

/** Finds the open memories that a draft resembles, by words and by meaning, and asks which say the same. */
@Injectable()
export class SimilarMemories {
  constructor(
    private readonly calls: Calls,
    private readonly database: Database,
  ) {}

  /** `areaOf` says where to look for a draft, if anywhere. */
  async compare(caller: Caller, drafts: Attempt<Draft>[], areaOf: (draft: Draft) => Area | undefined) {
    const compared = mapAccepted(drafts, (draft): ComparedDraft => ({ ...draft, similar: [] }));
    const searches = accepted(compared).flatMap((draft): Search | [] => {
      const area = areaOf(draft);
      if (!area) return [];
      const probe = { ...area, text: draft.content, sensitivities: caller.sensitivities };
      return { draft, probe, terms: new Set(termsOf(draft.content)), byWords: [], byMeaning: new Map() };
    });
    if (searches.length === 0) return compared;
    await Promise.all([this.nominateByWords(searches), this.nominateByMeaning(caller, searches)]);
    const nominees = await this.readNominees(caller, searches);
    for (const search of searches) search.draft.similar = shortlist(search, nominees);
    await this.markDuplicates(caller, accepted(compared));
    return compared;
  }

  private async nominateByWords(searches: Search[]): Promise<void> {
    const rows = searches.map(({ probe, terms }, place) => ({
      ...pick(probe, ['scope_ids', 'subject_keys', 'sensitivities']),
      place,
      terms: [...terms].sort((a, b) => b.length - a.length).slice(0, MOST_PROBED_TERMS),
    }));
    const hits = await this.database.prepared<{ place: number; id: string }>(
      'nominate-by-words',
      sql`
      select probe.place, (select id from governance.memories where seq = best.memory_seq)
      from jsonb_to_recordset(${JSON.stringify(rows)}::jsonb)
        as probe(place int, scope_ids uuid[], subject_keys text[], sensitivities text[], terms text[]),
      lateral (
        select memory_seq
        from unnest(scope_ids) scope(id), unnest(subject_keys) subject(key), unnest(terms) word(term), lateral (
          select memory_seq, term_count from governance.terms
          where scope_id = scope.id and term = word.term collate "C"
            and subject_key = subject.key and sensitivity = any(sensitivities)
          order by memory_seq desc limit ${POSTINGS_PER_TERM}) posting
        group by memory_seq order by count(*) desc, min(term_count), memory_seq desc limit ${MOST_JUDGED + 2}) best`,
    );
    for (const { place, id } of hits) searches[place]?.byWords.push(id);
  }

  private async nominateByMeaning({ workspace }: Caller, searches: Search[]): Promise<void> {
    const probes = searches.map(({ probe }) => probe);
    const request = {
      workspace_id: workspace.id,
      probes,
      limit: MOST_JUDGED,
      min_similarity: LEAST_SIMILARITY,
    };
    const asking = this.calls.ask(findNeighbours, request, { deadlineMs: NEIGHBOURS_DEADLINE_MS });
    const { neighbours } = await orElse(asking, { neighbours: [] });
    for (const [search, hits] of zip(searches, neighbours))
      search.byMeaning = new Map(hits?.map(({ memory_id, similarity }) => [memory_id, similarity]));
  }

  /** Each with its terms, since in a batch it is compared several times. */
  private async readNominees(caller: Caller, searches: Search[]) {
    const ids = searches.flatMap(({ byWords, byMeaning }) => [...byWords, ...byMeaning.keys()]);
    const hashes = searches.map(({ draft }) => draft.content_hash);
    const rows = await this.database.rows<Match['memory']>(sql`
      select id, content, content_hash, scope_id, subject_key, sensitivity, flags,
        (select content from governance.memory_versions worded
         where memory_id = memory.id and memory.version > 1 and change in ('created', 'edited', 'reverted')
           and not exists (
             select from governance.memory_versions previous
             where (previous.memory_id, previous.version, previous.content) = (memory.id, worded.version - 1, worded.content))
         order by version desc limit 1) as anchor
      from governance.memories memory
      where (id = any(${ids}::uuid[]) or (workspace_id = ${caller.workspace.id} and content_hash = any(${hashes})))
        and is_current and completed_at is null and ${UNEXPIRED}`);
    return new Map(
      rows.filter((row) => maySee(caller, row)).map((row) => [row, new Set(termsOf(row.content))]),
    );
  }

  /** A duplicate must match the wording before any merge too, or small steps would drift to another claim. */
  private async markDuplicates(caller: Caller, drafts: ComparedDraft[]): Promise<void> {
    const questions = drafts
      .filter(({ similar }) => !similar[0]?.duplicate)
      .flatMap(({ similar, content: later }) =>
        similar.flatMap((match) => {
          const { content, anchor } = match.memory;
          return [...new Set([content, anchor ?? content])].map((earlier) => ({ match, earlier, later }));
        }),
      );
    if (questions.length === 0) return;
    const asking = this.calls.ask(judgePairs, {
      workspace_id: caller.workspace.id,
      pairs: questions.map(({ earlier, later }) => ({ earlier, later })),
      looking_for: 'duplicates',
      priority: 'interactive',
    });
    const answers = [...zip(questions, verdictsOf(await orElse(asking, { relations: [] })))];
    const differing = new Set(
      answers.flatMap(([{ match }, verdict]) => (verdict === 'duplicate' ? [] : match)),
    );
    for (const { match } of questions) match.duplicate = !differing.has(match);
  }
}
