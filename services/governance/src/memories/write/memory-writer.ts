import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { v7 as uuid } from 'uuid';
import {
  fitsAsMetadata,
  MOST_TAGS_GATHERED,
  pick,
  STATEMENT_FIELDS,
  VouchError,
  type MemoryRow,
  type Metadata,
  type Versioned,
} from '#contracts';
import { isLower, mayMerge, mayRead, maySee, requireWritesWithoutReview, type Caller } from '#policy';
import { MemoryView, RestatementEntity } from '../../entities/index.js';
import {
  accepted,
  insertAll,
  mapAcceptedInTurn,
  WorkspaceTransaction,
  type Attempt,
} from '../../shared/index.js';
import {
  byIdOrWording,
  isOpen,
  OPEN,
  writableMemory,
  written,
  type Written,
} from '../record/find-memories.js';
import { HotTier } from '../record/hot-tier.js';
import {
  aboutMemory,
  named,
  originOf,
  revise,
  type MemoryState,
  type Revision,
} from '../record/revisions.js';
import { saveRevisions } from '../record/save-revisions.js';
import { supersede } from '../record/supersede.js';
import { CURRENT } from '../record/transitions.js';
import { DraftBuilder, type Draft } from './draft-builder.js';
import { restatementOf } from './restatements.js';
import { SimilarMemories, type ComparedDraft } from './similar-memories.js';
import type { Submission } from './submission.js';
import { combine, logFlags } from './text-checker.js';

export interface Kept {
  status: 'created' | 'updated' | 'duplicate';
  memory: Written;
}

type Known = MemoryState & Partial<Pick<MemoryRow, 'predecessors'>>;

function unite(tags: string[], more: string[]): string[] {
  const united = [...new Set([...tags, ...more])];
  if (united.length <= Math.max(MOST_TAGS_GATHERED, tags.length)) return united;
  const detail = `tags: the memory that this repeats would have over ${MOST_TAGS_GATHERED} of them. Send it without new tags.`;
  throw new VouchError('too_large', detail);
}

/** A later value takes the place of an earlier one of its name. What no longer fits stays in the history. */
function overlay(metadata: Metadata, later: Metadata): Metadata {
  const both = { ...metadata, ...later };
  return fitsAsMetadata(both) ? both : later;
}

const wordingOf = (tx: WorkspaceTransaction, { person }: Caller, draft: Draft) => ({
  ...pick(draft, ['content', 'content_hash', 'summary', 'confidence', 'provenance']),
  author: named(person),
  author_role: person.role,
  occurred_at: draft.occurredAt ?? tx.at,
  injection_cleared: false,
});

function create(tx: WorkspaceTransaction, caller: Caller, draft: Draft): Revision {
  const after: MemoryState = {
    ...pick(draft, [...STATEMENT_FIELDS, 'subject', 'subject_key', 'sensitivity', 'flags', 'quick']),
    ...wordingOf(tx, caller, draft),
    id: uuid(),
    workspace_id: tx.workspace.id,
    scope_id: draft.scope.id,
    scope: draft.scope.slug,
    tier: draft.tier ?? 'warm',
    ...CURRENT,
    clean_scan: draft.clean_scan,
    completed_at: null,
    created_at: tx.at,
    updated_at: tx.at,
    version: 1,
  };
  return {
    after,
    kind: 'created',
    by: named(caller.key ?? caller.person),
    origin: originOf(draft.provenance),
  };
}

/** What the writer left unsaid stays as it was. */
function merge(tx: WorkspaceTransaction, caller: Caller, draft: Draft, into: Known): Revision {
  const patch: Partial<Versioned> = {
    ...draft.stated,
    ...wordingOf(tx, caller, draft),
    // What it superseded ended at that time, and a later one would leave a gap in which nothing held.
    ...(into.predecessors?.length && pick(into, ['occurred_at'])),
    due_at: draft.stated.due_at ?? into.due_at ?? draft.due_at,
    tags: unite(into.tags, draft.tags),
    metadata: overlay(into.metadata, draft.metadata),
    flags: combine([into, draft]).flags,
    tier: draft.tier ?? (into.tier === 'hot' ? 'hot' : 'warm'),
  };
  return revise(tx, caller, into, 'merged', patch, originOf(draft.provenance));
}

/** The same text again keeps its wording and type, but what else was sent with it, such as a tag, is not lost. */
function repeat(tx: WorkspaceTransaction, caller: Caller, draft: Draft, same: MemoryState) {
  const isSafe =
    !isLower(same.sensitivity, draft.sensitivity) && draft.flags.every((flag) => same.flags.includes(flag));
  const { content, type, ...rest } = draft.stated;
  const tags = isSafe ? unite(same.tags, draft.tags) : same.tags;
  const metadata = isSafe ? overlay(same.metadata, draft.metadata) : same.metadata;
  const patch = { ...rest, tags, metadata, tier: draft.tier ?? same.tier };
  if (isDeepStrictEqual({ ...same, ...patch }, { ...same })) return undefined;
  return revise(tx, caller, same, 'edited', patch, originOf(draft.provenance));
}

function findEarlier(caller: Caller, draft: ComparedDraft, known: Known[]) {
  const beside = known
    .filter((memory) => isOpen(memory) && !draft.supersedes?.includes(memory.id))
    .filter((memory) => memory.scope_id === draft.scope.id && memory.subject_key === draft.subject_key);
  // Memory Guard is no bar here: the writer has just sent this very text.
  const same = beside.find((memory) => memory.content_hash === draft.content_hash && mayRead(caller, memory));
  if (same || draft.flags.includes('injection')) return { same };
  const near = draft.similar
    .filter(({ duplicate }) => duplicate)
    .flatMap(({ memory }) =>
      beside.filter(({ id, content_hash }) => id === memory.id && content_hash === memory.content_hash),
    )
    .find(
      (memory) => maySee(caller, memory) && mayMerge({ ...draft, author_role: caller.person.role }, memory),
    );
  return { near };
}

const leavesHotRoomFor = (old: MemoryState, { scope_id, subject_key }: MemoryState) =>
  old.is_current && old.tier === 'hot' && old.scope_id === scope_id && old.subject_key === subject_key;

const changedBy = ({ before, after }: Revision) => [
  ...['tags', 'tier'],
  ...(['due_at', 'expires_at', 'metadata'] as const).filter(
    (field) => !isDeepStrictEqual(before?.[field], after[field]),
  ),
];

function announce(
  tx: WorkspaceTransaction,
  draft: Draft,
  memory: MemoryState,
  revision: Revision | undefined,
): void {
  const { candidate_id, source_id, assistant } = draft.provenance;
  const data = { ...aboutMemory(memory), candidate_id, source_id, key_id: assistant?.id ?? null };
  if (candidate_id) tx.emit('memory.approved', memory.id, data);
  else if (revision?.kind === 'created' || revision?.kind === 'merged')
    tx.emit(`memory.${revision.kind}`, memory.id, data);
  else if (revision)
    tx.emit('memory.edited', memory.id, { ...aboutMemory(memory), fields: changedBy(revision) });
  if (revision) logFlags(tx, memory, revision.before?.flags);
}

/** The one path by which text becomes memory: hand-written, from a trusted key, approved or extracted. */
@Injectable()
export class MemoryWriter {
  constructor(
    private readonly drafts: DraftBuilder,
    private readonly hotTier: HotTier,
    private readonly similar: SimilarMemories,
  ) {}

  /** The part that asks other services, before the transaction. */
  async prepare(caller: Caller, submissions: Attempt<Submission>[]): Promise<Attempt<ComparedDraft>[]> {
    const drafts = await this.drafts.build(caller, submissions, 'memory');
    return this.similar.compare(caller, drafts, ({ quick, scope, subject_key }) =>
      quick ? undefined : { scope_ids: [scope.id], subject_keys: [subject_key] },
    );
  }

  /** Earlier memories are read again here, in turn, so that concurrent writes of one text make one memory. */
  async save(tx: WorkspaceTransaction, caller: Caller, drafts: Attempt<ComparedDraft>[]) {
    const ids = accepted(drafts).flatMap(({ similar }) => similar.map(({ memory }) => memory.id));
    const hashes = accepted(drafts).map(({ content_hash }) => content_hash);
    const earlier = await tx.manager.findBy(MemoryView, byIdOrWording(tx.workspace.id, ids, hashes, OPEN));
    // As this batch has left them so far.
    const known = new Map<string, Known>(earlier.map((memory) => [memory.id, memory]));
    const revisions: Revision[] = [];
    const restatements: RestatementEntity[] = [];
    const heated: MemoryState[] = [];

    const results = await mapAcceptedInTurn(drafts, async (draft): Promise<Kept> => {
      // Every check comes before the first change, because a refused item must leave no trace.
      const { assistant, session_id } = draft.provenance;
      tx.requireNotOvertaken({
        ...draft,
        scope_id: draft.scope.id,
        person_id: caller.person.id,
        key_id: assistant?.id ?? null,
        session_id,
      });
      const outdated: MemoryState[] = [];
      for (const id of new Set(draft.supersedes)) {
        const stored = await writableMemory(tx, caller, id);
        outdated.push(known.get(id) ?? stored);
      }
      requireWritesWithoutReview(caller, { ...draft, superseded: outdated });
      const { same, near } = findEarlier(caller, draft, [...known.values()]);
      const revision = same
        ? repeat(tx, caller, draft, same)
        : near
          ? merge(tx, caller, draft, near)
          : create(tx, caller, draft);
      const memory = revision?.after ?? (same as MemoryState);
      if (revision && memory.tier === 'hot' && revision.before?.tier !== 'hot') {
        if (!outdated.some((old) => leavesHotRoomFor(old, memory)))
          await this.hotTier.requireRoom(tx, caller, memory, heated);
        heated.push(memory);
      }
      announce(tx, draft, memory, revision);
      if (same) restatements.push(...restatementOf(caller, draft, same));
      const endings = supersede(tx, caller, outdated, memory, originOf(draft.provenance));
      for (const change of revision ? [revision, ...endings] : endings) {
        revisions.push(change);
        known.set(change.after.id, change.after);
      }
      return { status: same ? 'duplicate' : near ? 'updated' : 'created', memory: written(memory) };
    });
    await saveRevisions(tx, revisions);
    await insertAll(tx, RestatementEntity, restatements);
    return results;
  }
}
