import { Injectable } from '@nestjs/common';
import { Any } from 'typeorm';
import {
  BLANK_STATEMENT,
  Candidate,
  notFound,
  pick,
  Proposed,
  STATEMENT_FIELDS,
  withIsoTimes,
  type MemoryRow,
} from '#contracts';
import { Callers, Database, Settings } from '#platform';
import { isWithheldFrom, mayRead, mayReview, maySee, narrowedTo, type Caller } from '#policy';
import { MemoryGuard } from '#recall';
import { MemoryView } from '../../entities/index.js';
import { byIdOrWording } from '../../memories/record/index.js';
import { holdsWithin, selectProposals, whereKnown, type Proposal } from './proposals.js';
import { memoriesSaidLater } from './source-order.js';
import { isAbout, isChange, sortByEffect, verdictsByProposal, type Verdict } from './verdicts.js';

interface Surroundings {
  /** Whom the assistant worked for, unless they were removed. */
  person: Caller | undefined;
  visible: MemoryRow[];
  verdicts: Verdict[];
  /** The ids of the memories that the proposal's own source states after it. */
  saidLater: Set<string>;
}

/** What a proposal replaces or repeats, among the memories that the viewer sees and its person can read, as they are now. */
function effectsOf(row: Proposal, { person, visible, verdicts, saidLater }: Surroundings) {
  if (row.status !== 'pending_review' || !person) return { replaces: [], already_known: [] };
  const area = whereKnown(narrowedTo(person, visible), {
    ...row,
    scope: { id: row.scope_id, kind: row.scope_kind },
  });
  const verdictFor = (memory: MemoryRow) =>
    memory.content_hash === row.content_hash
      ? 'duplicate'
      : verdicts.find((one) => isAbout(one, memory))?.verdict;
  const { replaced, known } = sortByEffect(
    visible
      .map((memory) => ({ memory, verdict: verdictFor(memory) }))
      .filter(({ memory, verdict }) => verdict && mayRead(person, memory) && holdsWithin(area, memory))
      .filter(({ memory, verdict }) => !(isChange(verdict) && saidLater.has(memory.id))),
  );
  return {
    replaces: replaced.map(({ memory }) => ({
      memory_id: memory.id,
      ...withIsoTimes(pick(memory, ['content', 'scope', 'subject', 'sensitivity', 'occurred_at'])),
    })),
    already_known: known.map(({ memory }) => ({ memory_id: memory.id, content: memory.content })),
  };
}

/** Proposals as a caller is shown them. What they point to is checked against today's access. */
@Injectable()
export class ProposalPresenter {
  constructor(
    private readonly callers: Callers,
    private readonly database: Database,
    private readonly guard: MemoryGuard,
    private readonly settings: Settings,
  ) {}

  async byId(caller: Caller, ids: string[]): Promise<Map<string, Candidate>> {
    const rows =
      ids.length > 0 ? await selectProposals(this.database, caller, { id: Any(ids) }).getMany() : [];
    return new Map((await this.present(caller, rows)).map((shown) => [shown.id, shown]));
  }

  async proposed(caller: Caller, id: string): Promise<Proposed> {
    return proposedIn(await this.byId(caller, [id]), id);
  }

  async present(caller: Caller, rows: Proposal[]): Promise<Candidate[]> {
    if (rows.length === 0) return [];
    const verdicts = await verdictsByProposal(this.database, rows, 'both_hold');
    const ids = [
      ...[...verdicts.values()].flat().map(({ memory_id }) => memory_id),
      ...rows.flatMap((row) => [row.target_memory_id ?? [], row.memory_id ?? []].flat()),
    ];
    const hashes = rows.flatMap((row) => row.content_hash ?? []);
    const related = await this.database.manager.find(MemoryView, {
      where: byIdOrWording(caller.workspace.id, ids, hashes),
      order: { seq: 'DESC' },
    });
    const readable = related.filter((memory) => maySee(caller, memory));
    // A proposal quotes these memories, so for a key they are scanned again as on any recall.
    const visible = caller.key ? (await this.guard.screen(caller, readable)).rows : readable;
    const people = new Map<string, Caller | undefined>();
    if (visible.length > 0) {
      for (const id of new Set(rows.map((row) => row.person_id))) people.set(id, await this.callers.find(id));
    }
    const saidLater = await memoriesSaidLater(this.database, rows, visible);
    return rows.map((row) =>
      this.view(caller, row, {
        person: people.get(row.person_id),
        visible,
        verdicts: verdicts.get(row.id) ?? [],
        saidLater: saidLater(row),
      }),
    );
  }

  private view(caller: Caller, row: Proposal, surroundings: Surroundings): Candidate {
    const { visible } = surroundings;
    const target = visible.find(({ id }) => id === row.target_memory_id);
    const memory = visible.find(({ id }) => id === row.memory_id);
    // An approved proposal's text is its memory's, and must not be a way round that memory's sensitivity.
    const isOwn = row.person_id === caller.person.id && !isWithheldFrom(caller, row);
    const showsText =
      row.status === 'pending_review' || (row.status === 'approved' && (memory !== undefined || isOwn));
    const statement = { ...pick(row, STATEMENT_FIELDS), content: row.content ?? target?.content ?? null };
    return {
      ...pick(row, ['id', 'status', 'action', 'confidence', 'scope', 'subject', 'sensitivity', 'flags']),
      ...withIsoTimes(showsText ? statement : { ...BLANK_STATEMENT, type: row.type, content: null }),
      ...withIsoTimes(pick(row, ['assistant', 'session_id', 'source_id', 'created_at'])),
      target_memory_id: target?.id ?? null,
      evidence: showsText && mayReview(caller, row) ? row.evidence : [],
      person: { id: row.person_id, name: row.person_name },
      ...effectsOf(row, surroundings),
      memory_id: memory?.id ?? null,
      review_url: `${this.settings.publicUrl}/inbox/${row.id}`,
    };
  }
}

export function proposedIn(shown: Map<string, Candidate>, id: string): Proposed {
  const candidate = shown.get(id);
  if (!candidate) throw notFound('proposal');
  return { status: candidate.status, candidate };
}
