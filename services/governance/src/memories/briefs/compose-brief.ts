import { Injectable } from '@nestjs/common';
import { ArrayContainedBy, In, type FindOptionsWhere } from 'typeorm';
import { Outbox } from '#bus';
import { Brief, type MemoryRow } from '#contracts';
import { Database, KeyedHasher } from '#platform';
import { isClientSafe, reachOf, readableScope, recallSubjectKeys } from '#policy';
import { MemoryGuard, presentMemory, receiptFor } from '#recall';
import { MemoryView } from '../../entities/index.js';
import { select, type RequestTo } from '../../shared/index.js';
import { recallableIn } from '../record/index.js';
import { toMarkdown } from './markdown.js';
import type { Outline, Section } from './outlines.js';

/** Moves each memory that trails in a conflict to just after the one that leads it. */
function leadersFirst(rows: MemoryRow[]): MemoryRow[] {
  const places = new Map(rows.map(({ id }, place) => [id, place]));
  const placeOf = ({ id, conflicts }: MemoryRow) =>
    Math.max(
      places.get(id) ?? 0,
      ...conflicts
        .filter(({ leading }) => !leading)
        .map(({ memory_id }) => (places.get(memory_id) ?? -1) + 0.5),
    );
  return rows.toSorted((a, b) => placeOf(a) - placeOf(b));
}

/** Read straight from the record, so these hold a write at once and need no search service. */
@Injectable()
export class ComposeBrief {
  constructor(
    private readonly database: Database,
    private readonly guard: MemoryGuard,
    private readonly hasher: KeyedHasher,
    private readonly outbox: Outbox,
  ) {}

  async run({ caller, input }: RequestTo<'getBrief'>, outline: Outline): Promise<Brief> {
    const { clientSafe } = outline;
    const scope = readableScope(caller, input.slug);
    const subjectKeys = recallSubjectKeys(this.hasher.subjectKey(caller.workspace.id, input.subject));
    const covered = {
      ...recallableIn(reachOf(caller, [scope]), subjectKeys),
      ...(clientSafe && { sensitivity: 'open' as const, flags: ArrayContainedBy(['injection']) }),
    };
    const present = (row: MemoryRow) =>
      presentMemory(caller, clientSafe ? { ...row, conflicts: row.conflicts.filter(isClientSafe) } : row);

    let withheld = 0;
    const sections: Brief['sections'] = [];
    for (const section of outline.sections) {
      const { latest, more } = await this.latestOf(section, covered);
      const screened = await this.guard.screen(caller, latest, { forPrompt: clientSafe });
      withheld += screened.withheld;
      const ordered = section.oldestFirst ? screened.rows.toReversed() : leadersFirst(screened.rows);
      sections.push({ key: section.key, title: section.title, items: ordered.map(present), more });
    }
    const served = sections.flatMap(({ items }) => items);
    await this.outbox.record(receiptFor(caller, outline.via, served));
    const markdown = toMarkdown(`${outline.title}: ${scope.name}`, sections);
    return { scope: scope.slug, markdown, sections, withheld };
  }

  /** Open commitments come before done ones, so that old ones are not crowded out. */
  private async latestOf({ types, most }: Section, covered: FindOptionsWhere<MemoryView>) {
    const inSection = select(this.database, MemoryView, { ...covered, type: In(types) });
    inSection.orderBy('item.completed_at is not null').addOrderBy('item.occurred_at', 'DESC');
    const latest = await inSection.addOrderBy('item.seq', 'DESC').limit(most).getMany();
    return { latest, more: latest.length < most ? 0 : Math.max(0, (await inSection.getCount()) - most) };
  }
}
