import { Injectable } from '@nestjs/common';
import { Actor, SYSTEM, type DomainEvent } from '#contracts';
import { Callers, Database } from '#platform';
import { actorOf, writableScopes, writesWithoutReview, type Caller } from '#policy';
import { FiledSourceEntity } from '../../entities/index.js';
import { ownerIdOf } from '../../identity/people/people.js';
import { isOpen, memoriesById } from '../../memories/record/index.js';
import { DraftBuilder } from '../../memories/write/draft-builder.js';
import { MemoryWriter } from '../../memories/write/memory-writer.js';
import { SimilarMemories } from '../../memories/write/similar-memories.js';
import { combine } from '../../memories/write/text-checker.js';
import {
  accepted,
  AccessLapsed,
  insertIfNew,
  placesOf,
  Transactions,
  WorkspaceTransaction,
} from '../../shared/index.js';
import { NeighbourJudge } from '../judging/neighbour-judge.js';
import { proposalOf, ProposalWriter, whereKnown } from '../proposals/index.js';
import { cancelledSince } from './cancellations.js';
import { completionsBy, isRepeat, judgeDrafts, type JudgedDraft } from './judge-drafts.js';
import { readCandidates, readSource, type FiledSource } from './read-extraction.js';
import { SourceMarking } from './source-marking.js';

const NOTHING = { proposed: 0, held: 0, stored: 0, already_known: 0 };

interface Plan {
  source: FiledSource;
  actor: Actor;
  caller: Caller;
  skipsReview: boolean;
  drafts: JudgedDraft[];
}

/** A commitment may have been completed, hidden or erased while the source was judged. */
async function stillOpen<Completion extends { target_memory_id: string }>(
  tx: WorkspaceTransaction,
  completions: Completion[],
) {
  const targets = await memoriesById(
    tx,
    completions.map(({ target_memory_id }) => target_memory_id),
  );
  return completions.filter(({ target_memory_id }) => {
    const target = targets.get(target_memory_id);
    return target && isOpen(target);
  });
}

/** Turns what extraction found in a source into proposals, or into memories where review was rightly skipped. */
@Injectable()
export class FileSource {
  constructor(
    private readonly callers: Callers,
    private readonly database: Database,
    private readonly drafts: DraftBuilder,
    private readonly judge: NeighbourJudge,
    private readonly marking: SourceMarking,
    private readonly memories: MemoryWriter,
    private readonly proposals: ProposalWriter,
    private readonly similar: SimilarMemories,
    private readonly transactions: Transactions,
  ) {}

  async run(event: DomainEvent<'source.extracted'>): Promise<void> {
    const { source_id } = event.data;
    const source = await readSource(this.database, source_id);
    const plan = source && (await this.plan(source));
    const drafts = plan?.drafts ?? [];
    const places = [...placesOf(drafts), ...drafts.flatMap(completionsBy)];
    // Even a source that yields nothing waits for an erasure of its subject, to be counted as cancelled.
    if (source) places.push({ scope_id: source.scope_id ?? '', subject_key: source.subject_key });
    const file = async (tx: WorkspaceTransaction) => {
      if (!(await insertIfNew(tx, FiledSourceEntity, { source_id }))) return;
      const counts = plan && (await this.apply(tx, plan));
      tx.emit('source.filed', source_id, { source_id, ...NOTHING, ...counts, cancelled: !counts });
    };
    try {
      await this.transactions.run(event.workspace, plan?.actor ?? SYSTEM, file, { places }, plan?.caller);
    } catch (error) {
      if (!(error instanceof AccessLapsed)) throw error;
      // The plan was made for a sender who has lost access since.
      await this.run(event);
    }
  }

  private async plan(source: FiledSource): Promise<Plan> {
    // The sender counts as they stand now. What a revoked key or a removed person left behind is the owner's to review.
    const sender = await this.callers.find(source.key_id ?? source.person_id);
    const caller = sender ?? (await this.callers.find(await ownerIdOf(this.database, source.workspace_id)));
    if (!caller) throw new Error('The workspace has no owner.');
    const skipsReview =
      source.skip_review &&
      sender !== undefined &&
      writesWithoutReview(sender, { subject: source.subject }) &&
      writableScopes(sender).some(({ id }) => id === source.scope_id);

    const submissions = await this.marking.quoteIn(source, await readCandidates(this.database, source));
    const drafts = await this.drafts.build(caller, submissions, skipsReview ? 'memory' : 'proposal');
    const compared = await this.similar.compare(caller, drafts, (draft) => whereKnown(caller, draft));
    return {
      source,
      actor: sender ? actorOf(sender) : SYSTEM,
      caller,
      skipsReview,
      drafts: await judgeDrafts(this.judge, caller, accepted(compared)),
    };
  }

  /** Nothing for a source that was cancelled. */
  private async apply(tx: WorkspaceTransaction, { source, caller, skipsReview, drafts }: Plan) {
    const novel = drafts.filter((draft) => !isRepeat(draft));
    const cancelled = await cancelledSince(tx, source);
    if (cancelled.all) return undefined;
    const stands = ({ content_hash }: JudgedDraft) => !cancelled.erased.includes(content_hash);
    const wanted = novel.filter(stands);
    const goesStraightIn = (draft: JudgedDraft) =>
      skipsReview && writesWithoutReview(caller, { ...draft, ...combine([draft, draft.evidenceMarks]) });
    const proposer = { person_id: caller.person.id, key_id: source.key_id };
    // Only a model says that a commitment is done, so that is proposed even where review is skipped.
    const proposals = [
      ...(await stillOpen(tx, drafts.filter(stands).flatMap(completionsBy))),
      ...wanted.filter((draft) => !goesStraightIn(draft)).map((draft) => proposalOf(draft, draft.verdicts)),
    ];
    const stored = skipsReview ? await this.memories.save(tx, caller, wanted.filter(goesStraightIn)) : [];
    const outcomes: string[] = [
      ...accepted(stored).map(({ status }) => status),
      ...accepted(await this.proposals.save(tx, proposer, proposals)).map(({ became }) => became),
    ];
    const count = (...kinds: string[]) => outcomes.filter((outcome) => kinds.includes(outcome)).length;
    const already_known = count('duplicate', 'repeat') + drafts.length - novel.length;
    return {
      proposed: count('waiting'),
      held: count('held'),
      stored: count('created', 'updated'),
      already_known,
    };
  }
}
