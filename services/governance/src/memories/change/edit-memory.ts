import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import {
  Flag,
  Memory,
  metadataToCheck,
  STATEMENT_FIELDS,
  VouchError,
  withDates,
  type MemoryRow,
  type Versioned,
} from '#contracts';
import {
  highest,
  noteDestination,
  requireMaySetSensitivity,
  requirePerson,
  requireWritesWithoutReview,
  type Caller,
  type ReadableScope,
} from '#policy';
import { MemoryGuard } from '#recall';
import { only, Transactions, WorkspaceTransaction, type RequestTo } from '../../shared/index.js';
import { guarded, showWritten, writableMemory, written } from '../record/find-memories.js';
import { HotTier } from '../record/hot-tier.js';
import { aboutMemory, named, revise } from '../record/revisions.js';
import { saveRevisions } from '../record/save-revisions.js';
import {
  combine,
  DraftBuilder,
  dueDateIn,
  isDueByWording,
  logFlags,
  provenanceOf,
  TextChecker,
} from '../write/index.js';
import { leaveScope } from './leave-scope.js';

const EDITABLE = [...STATEMENT_FIELDS, 'tier', 'sensitivity'] as const;
const SCREENED = ['content', 'tags', 'metadata'] as const;

type Edit = Partial<Pick<Versioned, (typeof EDITABLE)[number]>>;

interface CheckedEdit {
  edit: Edit;
  /** The memory as it stood when the edit was checked. */
  seen: MemoryRow;
  /** Where it is to be filed, if the edit says. */
  scope?: ReadableScope;
  /** What follows from new text. Its `sensitivity` is that of the new text alone, so a lowered one stays lowered. */
  wording?: Partial<Versioned>;
}

const dueDateAfter = (before: MemoryRow, edit: Edit) =>
  edit.due_at === undefined && isDueByWording(before) && { due_at: dueDateIn({ ...before, ...edit }) };

@Injectable()
export class EditMemory {
  constructor(
    private readonly checker: TextChecker,
    private readonly drafts: DraftBuilder,
    private readonly guard: MemoryGuard,
    private readonly hotTier: HotTier,
    private readonly transactions: Transactions,
  ) {}

  async run(request: RequestTo<'editMemory'>): Promise<Memory> {
    const outcome = await this.transactions.prepareAndWrite(
      request,
      () => this.check(request),
      (tx, checked) => this.apply(tx, request, checked),
    );
    return showWritten(this.transactions.database, request.caller, outcome);
  }

  private async check({
    caller,
    input: { id, scope, version, ...given },
  }: RequestTo<'editMemory'>): Promise<CheckedEdit> {
    const edit: Edit = {
      ...withDates(given),
      ...(given.content && { content: given.content.trim() }),
      ...(given.tags && { tags: [...new Set(given.tags)] }),
    };
    const seen = await writableMemory(this.transactions.database, caller, id, version);
    // The answer shows the memory, so a key must not reach one that only the scan at recall flags.
    if (caller.key) await guarded(this.guard, caller, seen);
    requireWritesWithoutReview(caller, { subject: seen.subject });
    if (edit.tier) requirePerson(caller, 'change a tier');
    // A retraction could not take a key's move back.
    if (scope && scope !== seen.scope) requirePerson(caller, 'move a memory');
    const destination = scope ? noteDestination(caller, scope) : undefined;
    return { edit, seen, scope: destination, wording: await this.reword(caller, seen, edit) };
  }

  private async apply(
    tx: WorkspaceTransaction,
    { caller, input }: RequestTo<'editMemory'>,
    { edit, seen, scope, wording }: CheckedEdit,
  ) {
    const before = await writableMemory(tx, caller, seen.id, input.version);
    // Text that was sent unchanged, or not at all, was checked as it stood then.
    const isStale = (field: (typeof SCREENED)[number]) =>
      (wording !== undefined || edit[field] !== undefined) &&
      isDeepStrictEqual(edit[field] ?? seen[field], seen[field]) &&
      !isDeepStrictEqual(before[field], seen[field]);
    if (SCREENED.some(isStale))
      throw new VouchError('conflict', 'The memory changed while this edit was checked. Send it again.');
    const move = scope && scope.id !== before.scope_id && { scope_id: scope.id, scope: scope.slug };
    const fields: string[] = EDITABLE.filter(
      (field) => field in edit && !isDeepStrictEqual(edit[field], before[field]),
    );
    if (move) fields.push('scope');
    if (fields.length === 0) return written(before);
    const implied = highest([before.sensitivity, wording?.sensitivity ?? 'open']);
    const sensitivity = edit.sensitivity ?? implied;
    requireMaySetSensitivity(caller, implied, sensitivity);
    if ((edit.tier ?? before.tier) === 'hot' && (fields.includes('tier') || (move && before.is_current)))
      await this.hotTier.requireRoom(tx, caller, { ...before, ...move });

    const revision = revise(tx, caller, before, 'edited', {
      ...edit,
      ...move,
      ...wording,
      ...dueDateAfter(before, edit),
      sensitivity,
    });
    requireWritesWithoutReview(caller, revision.after);
    if (move) await leaveScope(tx, before, move.scope_id);
    await saveRevisions(tx, [revision]);
    tx.emit('memory.edited', before.id, { ...aboutMemory(revision.after), fields });
    logFlags(tx, revision.after, before.flags);
    return written(revision.after);
  }

  private async reword(caller: Caller, memory: MemoryRow, edit: Edit): Promise<CheckedEdit['wording']> {
    const { content = memory.content, tags = memory.tags, metadata = memory.metadata } = edit;
    const reworded = content !== memory.content;
    const hasNewMetadata = !isDeepStrictEqual(metadata, memory.metadata);
    if (!reworded && !hasNewMetadata && isDeepStrictEqual(tags, memory.tags)) return undefined;
    const tagsText = (keep: boolean) => tags.filter((tag) => memory.tags.includes(tag) === keep).join('\n');
    const metadataKept = (keep: boolean) =>
      metadataToCheck(
        Object.fromEntries(
          Object.entries(metadata).filter(
            ([name, value]) => isDeepStrictEqual(value, memory.metadata[name]) === keep,
          ),
        ),
      );
    const { marks } = only(
      await this.checker.check(caller, [edit], () => ({
        content: { text: content, kind: reworded ? 'note' : 'fragment' },
        tags: { text: tagsText(false), kind: 'fragment' },
        keptTags: { text: tagsText(true), kind: 'fragment' },
        metadata: metadataKept(false),
        keptMetadata: metadataKept(true),
      })),
    );
    const fresh = combine([marks.tags, marks.metadata, ...(reworded ? [marks.content] : [])]);
    const injection_cleared = memory.injection_cleared && !reworded && !fresh.flags.includes('injection');
    // A confidential mark may have come from the source, so its absence from the text does not lift it.
    const inherited: Flag[] =
      memory.sensitivity === 'internal' && memory.flags.includes('confidential') ? ['confidential'] : [];
    const { flags } = combine([...Object.values(marks), { flags: inherited, sensitivity: 'open' }]);
    return {
      sensitivity: fresh.sensitivity,
      flags: flags.filter((flag) => flag !== 'injection' || !injection_cleared),
      injection_cleared,
      ...(reworded && {
        ...(await this.drafts.derive(caller, content, flags)),
        author: named(caller.person),
        author_role: caller.person.role,
        ...(caller.key && { provenance: provenanceOf(caller) }),
      }),
    };
  }
}
