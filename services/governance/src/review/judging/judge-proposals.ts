import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Any } from 'typeorm';
import { SYSTEM, type DomainEvent, type MemoryRow } from '#contracts';
import { Callers, Chores, Database } from '#platform';
import type { Caller } from '#policy';
import { ProposalEntity } from '../../entities/index.js';
import { isOpen, memoriesById } from '../../memories/record/index.js';
import { Transactions } from '../../shared/index.js';
import { saveVerdicts, verdictOn, verdictsByProposal, WAITING_TEXT } from '../proposals/index.js';
import { NeighbourJudge } from './neighbour-judge.js';
import { proposalsNear } from './proposals-near.js';

/** Verdicts are saved after each round, so an outage loses little and reviewers see the first ones early. */
const PROPOSALS_PER_ROUND = 10;
const CATCH_UP_EVERY_MS = 10_000;

/** Keeps each waiting proposal judged against its nearest memories, in the background. */
@Injectable()
export class JudgeProposals implements OnApplicationBootstrap {
  constructor(
    private readonly callers: Callers,
    private readonly chores: Chores,
    private readonly database: Database,
    private readonly neighbours: NeighbourJudge,
    private readonly transactions: Transactions,
  ) {}

  onApplicationBootstrap(): void {
    this.chores.every(CATCH_UP_EVERY_MS, 'judge older proposals', () => this.catchUp());
  }

  afterProposing(events: DomainEvent<'memory.proposed'>[]): Promise<void> {
    return this.judge(events.map(({ data }) => data.candidate_id));
  }

  /** A proposal looks for its neighbours again, so a memory costs a verdict only where it is now among them. */
  async afterIndexing(events: DomainEvent<'memory.indexed'>[]): Promise<void> {
    const ids = events.map(({ data }) => data.memory_id);
    const memories = [...(await memoriesById(this.database, ids)).values()].filter(isOpen);
    for (const workspaceId of new Set(memories.map(({ workspace_id }) => workspace_id))) {
      const own = memories.filter(({ workspace_id }) => workspace_id === workspaceId);
      await this.judge(await proposalsNear(this.database, workspaceId, own), own);
    }
  }

  /** Says whether there may be more. */
  private async catchUp(): Promise<boolean> {
    const { manager } = this.database;
    const older = await manager.find(ProposalEntity, {
      where: { status: 'pending_review', awaits_catch_up: true },
      take: PROPOSALS_PER_ROUND,
    });
    if (older.length === 0) return false;
    const ids = older.map(({ id }) => id);
    await this.judge(ids);
    await manager.update(ProposalEntity, ids, { awaits_catch_up: false });
    return true;
  }

  /** With `news`, only those proposals that one of these memories comes near. */
  private async judge(ids: string[], news?: MemoryRow[]): Promise<void> {
    if (ids.length === 0) return;
    const proposals = await this.database.manager.findBy(ProposalEntity, { ...WAITING_TEXT, id: Any(ids) });
    for (const personId of new Set(proposals.map(({ person_id }) => person_id))) {
      // Verdicts are for the reviewer, so they reach as far as the person can see, not only the key.
      const person = await this.callers.find(personId);
      const own = proposals.filter(({ person_id }) => person_id === personId);
      while (person && own.length > 0)
        await this.judgeRound(person, own.splice(0, PROPOSALS_PER_ROUND), news);
    }
  }

  private async judgeRound(person: Caller, proposals: ProposalEntity[], news?: MemoryRow[]): Promise<void> {
    const earlier = await verdictsByProposal(this.database, proposals);
    const claims = proposals.map(({ id, content, scope_id, scope_kind, subject_key }) => ({
      id,
      content: content ?? '',
      scope: { id: scope_id, kind: scope_kind },
      subject_key,
      verdicts: earlier.get(id) ?? [],
    }));
    const concerned = news ? await this.neighbours.nearTo(person, claims, news) : claims;
    const verdicts = (await this.neighbours.run(person, concerned)).map(({ claim, memory, verdict }) => ({
      ...verdictOn(memory, verdict),
      candidate_id: claim.id,
    }));
    if (verdicts.length > 0)
      await this.transactions.run(person.workspace, SYSTEM, (tx) => saveVerdicts(tx, verdicts), {
        places: proposals,
      });
  }
}
