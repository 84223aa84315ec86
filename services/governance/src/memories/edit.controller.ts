import { isDeepStrictEqual } from 'node:util';
import { Controller } from '@nestjs/common';
import { Answers, type Asked } from '#bus';
import {
  editMemory,
  VouchError,
  type Flag,
  type Memory,
  type MemoryRow,
  type ParsedInput,
  type Sensitivity,
} from '#contracts';
import { Database } from '#platform';
import { highest, requireMayEdit, requireMaySetSensitivity, requirePerson, type Caller } from '#policy';
import { MemoryGuard } from '#recall';
import { only } from '../batch.js';
import { Drafting, provenanceOf } from '../capture/drafting.js';
import { combine, logFlags, Screening } from '../capture/screening.js';
import { Ledger } from '../ledger.js';
import { HotTier } from './hot-tier.js';
import { guarded, showWritten, writableMemory, written } from './record.js';
import { aboutMemory, named, revise, saveRevisions, type Versioned } from './revisions.js';

type Edit = Omit<ParsedInput<typeof editMemory>, 'id'>;

const EDITABLE = ['content', 'type', 'tags', 'tier', 'sensitivity'] as const;

@Controller()
export class EditController {
  constructor(
    private readonly database: Database,
    private readonly drafting: Drafting,
    private readonly guard: MemoryGuard,
    private readonly hotTier: HotTier,
    private readonly ledger: Ledger,
    private readonly screening: Screening,
  ) {}

  @Answers(editMemory)
  async edit(request: Asked<typeof editMemory>): Promise<Memory> {
    const {
      caller,
      input: { id, ...given },
    } = request;
    const edit: Edit = {
      ...given,
      ...(given.content && { content: given.content.trim() }),
      ...(given.tags && { tags: [...new Set(given.tags)] }),
    };
    const outcome = await this.ledger.prepareAndWrite(request, async () => {
      const seen = await writableMemory(this.database, caller, id);
      // The answer shows the memory, so a key must not reach one that only the scan at recall flags.
      if (caller.key) await guarded(this.guard, caller, seen);
      requireMayEdit(caller);
      if (edit.tier) requirePerson(caller, 'change a tier');
      const wording = await this.reword(caller, seen, edit);

      return async (change) => {
        const before = await writableMemory(change.tx, caller, id);
        // Text that was sent unchanged, or not at all, was checked as it stood then.
        const isStale = (field: 'content' | 'tags') =>
          (wording !== undefined || edit[field] !== undefined) &&
          isDeepStrictEqual(edit[field] ?? seen[field], seen[field]) &&
          !isDeepStrictEqual(before[field], seen[field]);
        if (isStale('content') || isStale('tags')) {
          throw new VouchError('conflict', 'The memory changed while this edit was checked. Send it again.');
        }
        const fields = EDITABLE.filter(
          (field) => edit[field] && !isDeepStrictEqual(edit[field], before[field]),
        );
        if (fields.length === 0) return written(before);
        const implied = highest([before.sensitivity, wording?.sensitivity ?? 'open']);
        const sensitivity = edit.sensitivity ?? implied;
        requireMaySetSensitivity(caller, implied, sensitivity);
        if (fields.includes('tier') && edit.tier === 'hot') await this.hotTier.requireRoom(change, before);

        const revision = revise(change, caller, before, 'edited', { ...edit, ...wording, sensitivity });
        await saveRevisions(change, [revision]);
        change.emit('memory.edited', id, { ...aboutMemory(revision.after), fields });
        logFlags(change, revision.after, before.flags);
        return written(revision.after);
      };
    });
    return showWritten(this.database, caller, outcome);
  }

  /** What follows from new text. Its `sensitivity` is that of the new text alone, so a lowered one stays lowered. */
  private async reword(
    caller: Caller,
    memory: MemoryRow,
    edit: Edit,
  ): Promise<(Partial<Versioned> & { sensitivity: Sensitivity }) | undefined> {
    const { content = memory.content, tags = memory.tags } = edit;
    const reworded = content !== memory.content;
    if (!reworded && isDeepStrictEqual(tags, memory.tags)) return undefined;
    const tagsText = (keep: boolean) => tags.filter((tag) => memory.tags.includes(tag) === keep).join('\n');
    const marks = only(
      await this.screening.check(caller, [
        {
          content: { text: content, kind: reworded ? 'note' : 'fragment' },
          tags: { text: tagsText(false), kind: 'fragment' },
          keptTags: { text: tagsText(true), kind: 'fragment' },
        },
      ]),
    );
    const fresh = combine(reworded ? [marks.content, marks.tags] : [marks.tags]);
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
        ...(await this.drafting.derive(caller, content, flags)),
        author: named(caller.person),
        author_role: caller.person.role,
        ...(caller.key && { provenance: provenanceOf(caller) }),
      }),
    };
  }
}
