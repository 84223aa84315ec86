import { Injectable } from '@nestjs/common';
import { v7 as uuid } from 'uuid';
import { sql } from '#platform';
import { isLower, mayMerge, mayRead, maySee, type Caller } from '#policy';
import { oneByOne, together, type Attempt } from '../batch.js';
import type { Change } from '../ledger.js';
import { HotTier } from '../memories/hot-tier.js';
import { findMemories, written, type Written } from '../memories/record.js';
import {
  aboutMemory,
  named,
  originOf,
  revise,
  saveRevisions,
  type MemoryState,
  type Revision,
} from '../memories/revisions.js';
import { Drafting, type Draft, type Submission } from './drafting.js';
import { Lookalikes, type Lookalike } from './lookalikes.js';
import { combine, logFlags } from './screening.js';

export type Compared = Draft & { lookalikes: Lookalike[] };

export interface Kept {
  status: 'created' | 'updated' | 'duplicate';
  memory: Written;
}

const unite = (tags: string[], more: string[]) => [...new Set([...tags, ...more])];

const wordingOf = (change: Change, { person }: Caller, draft: Draft) => ({
  content: draft.content,
  content_hash: draft.content_hash,
  summary: draft.summary,
  confidence: draft.confidence,
  author: named(person),
  author_role: person.role,
  provenance: draft.provenance,
  occurred_at: draft.occurredAt ?? change.at,
});

function create(change: Change, caller: Caller, draft: Draft): Revision {
  const { scope, subject, subject_key, type, tags, sensitivity, flags, quick } = draft;
  const after: MemoryState = {
    ...wordingOf(change, caller, draft),
    ...{ subject, subject_key, type, tags, sensitivity, flags, quick },
    id: uuid(),
    workspace_id: change.workspace.id,
    scope_id: scope.id,
    scope: scope.slug,
    injection_cleared: false,
    tier: draft.tier ?? 'warm',
    is_current: true,
    completed_at: null,
    created_at: change.at,
    updated_at: change.at,
    version: 1,
  };
  return {
    after,
    kind: 'created',
    by: named(caller.key ?? caller.person),
    origin: originOf(draft.provenance),
  };
}

const merge = (change: Change, caller: Caller, draft: Draft, into: MemoryState): Revision =>
  revise(
    change,
    caller,
    into,
    'merged',
    {
      ...wordingOf(change, caller, draft),
      type: draft.typeGiven ? draft.type : into.type,
      tags: unite(into.tags, draft.tags),
      flags: combine([into, draft]).flags,
      injection_cleared: false,
      tier: draft.tier ?? (into.tier === 'hot' ? 'hot' : 'warm'),
    },
    originOf(draft.provenance),
  );

/** The same text again changes nothing, except that new tags or a tier sent with it are not lost. */
function repeat(change: Change, caller: Caller, draft: Draft, same: MemoryState): Revision | undefined {
  const tagsAreSafe =
    !isLower(same.sensitivity, draft.sensitivity) && draft.flags.every((flag) => same.flags.includes(flag));
  const tags = tagsAreSafe ? unite(same.tags, draft.tags) : same.tags;
  const tier = draft.tier ?? same.tier;
  if (tags.length === same.tags.length && tier === same.tier) return undefined;
  return revise(change, caller, same, 'edited', { tags, tier }, originOf(draft.provenance));
}

function findEarlier(caller: Caller, draft: Compared, open: MemoryState[]) {
  const beside = open.filter(
    (memory) => memory.scope_id === draft.scope.id && memory.subject_key === draft.subject_key,
  );
  // Memory Guard is no bar here: the writer has just sent this very text.
  const same = beside.find((memory) => memory.content_hash === draft.content_hash && mayRead(caller, memory));
  if (same || draft.flags.includes('injection')) return { same };
  const near = draft.lookalikes
    .filter(({ duplicate }) => duplicate)
    .flatMap((judged) =>
      beside.filter(({ id, content_hash }) => id === judged.id && content_hash === judged.content_hash),
    )
    .find(
      (memory) => maySee(caller, memory) && mayMerge({ ...draft, author_role: caller.person.role }, memory),
    );
  return { near };
}

function announce(change: Change, draft: Draft, memory: MemoryState, revision: Revision | undefined): void {
  const { candidate_id, source_id, assistant } = draft.provenance;
  const data = { ...aboutMemory(memory), candidate_id, source_id, key_id: assistant?.id ?? null };
  if (candidate_id) change.emit('memory.approved', memory.id, data);
  else if (revision?.kind === 'created' || revision?.kind === 'merged')
    change.emit(`memory.${revision.kind}`, memory.id, data);
  else if (revision)
    change.emit('memory.edited', memory.id, { ...aboutMemory(memory), fields: ['tags', 'tier'] });
  if (revision) logFlags(change, memory, revision.before?.flags);
}

/** The one path by which text becomes memory: hand-written, from a trusted key, approved or extracted. */
@Injectable()
export class Writing {
  constructor(
    private readonly drafting: Drafting,
    private readonly hotTier: HotTier,
    private readonly lookalikes: Lookalikes,
  ) {}

  /** The part that asks other services, before the transaction. */
  async prepare(caller: Caller, submissions: Submission[]): Promise<Attempt<Compared>[]> {
    return together(await this.drafting.draft(caller, submissions, 'memory'), async (drafts) => {
      const mergeable = drafts.filter(({ quick }) => !quick);
      const found = await this.lookalikes.find(
        caller,
        mergeable.map((draft) => ({ draft, scopeIds: [draft.scope.id], subjectKeys: [draft.subject_key] })),
      );
      return drafts.map((draft) => ({ ...draft, lookalikes: found[mergeable.indexOf(draft)] ?? [] }));
    });
  }

  /** Earlier memories are read again here, in turn, so that concurrent writes of one text make one memory. */
  async keep(change: Change, caller: Caller, drafts: Compared[]): Promise<Attempt<Kept>[]> {
    const ids = drafts.flatMap(({ lookalikes }) => lookalikes.map(({ id }) => id));
    const hashes = drafts.map(({ content_hash }) => content_hash);
    const earlier = await findMemories(
      change.tx,
      sql`(id = any(${ids}::uuid[]) or (workspace_id = ${change.workspace.id} and content_hash = any(${hashes})))
          and is_current and completed_at is null`,
    );
    const open = new Map<string, MemoryState>(earlier.map((memory) => [memory.id, memory]));
    const revisions: Revision[] = [];
    const heated: MemoryState[] = [];

    const results = await oneByOne(drafts, async (draft): Promise<Kept> => {
      const { same, near } = findEarlier(caller, draft, [...open.values()]);
      const revision = same
        ? repeat(change, caller, draft, same)
        : near
          ? merge(change, caller, draft, near)
          : create(change, caller, draft);
      const memory = revision?.after ?? (same as MemoryState);
      if (revision && memory.tier === 'hot' && revision.before?.tier !== 'hot') {
        await this.hotTier.requireRoom(change, memory, heated);
        heated.push(memory);
      }
      if (revision) revisions.push(revision);
      open.set(memory.id, memory);
      announce(change, draft, memory, revision);
      return { status: same ? 'duplicate' : near ? 'updated' : 'created', memory: written(memory) };
    });
    await saveRevisions(change, revisions);
    return results;
  }
}
