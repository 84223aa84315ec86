import { Injectable } from '@nestjs/common';
import { In, type FindOptionsWhere } from 'typeorm';
import { Outbox } from '#bus';
import { Brief, type MemoryRow } from '#contracts';
import { Database, KeyedHasher } from '#platform';
import { isClientSafe, maySee, reachOf, readableScope, recallSubjectKeys } from '#policy';
import { MemoryGuard, presentMemory, receiptFor } from '#recall';
import { MemoryView } from '../../entities/index.js';
import { select, type RequestTo } from '../../shared/index.js';
import { recallableIn } from '../record/index.js';
import { toMarkdown } from './markdown.js';
import type { Outline, Section } from './outlines.js';

const OVERDUE_SINCE = `case when item.type = 'commitment' and item.completed_at is null and item.due_at < :now
  then item.due_at end`;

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
      ...(clientSafe && { sensitivity: 'open' as const }),
    };
    const present = (row: MemoryRow) =>
      presentMemory(caller, clientSafe ? { ...row, conflicts: row.conflicts.filter(isClientSafe) } : row);

    const isOutranked = ({ conflicts }: MemoryRow) =>
      clientSafe &&
      conflicts.some((other) => !other.leading && maySee(caller, { ...other, scope_id: scope.id }));

    const now = new Date();
    let [flagged, outranked] = [0, 0];
    const sections: Brief['sections'] = [];
    for (const section of outline.sections) {
      const { latest, more } = await this.latestOf(section, covered, now);
      const screened = await this.guard.screen(caller, latest, { forPrompt: clientSafe });
      const shown = screened.rows.filter((row) => !isOutranked(row));
      flagged += screened.withheld;
      outranked += screened.rows.length - shown.length;
      const ordered = section.oldestFirst ? shown.toReversed() : leadersFirst(shown);
      sections.push({ key: section.key, title: section.title, items: ordered.map(present), more });
    }
    const served = sections.flatMap(({ items }) => items);
    await this.outbox.record(receiptFor(caller, outline.via, served));
    const markdown = toMarkdown(`${outline.title}: ${scope.name}`, sections, now);
    return { scope: scope.slug, markdown, sections, withheld: flagged + outranked, outranked };
  }

  /** Overdue commitments come first, the longest overdue on top, and done ones last, so that none is crowded out. */
  private async latestOf({ types, most }: Section, covered: FindOptionsWhere<MemoryView>, now: Date) {
    const inSection = select(this.database, MemoryView, { ...covered, type: In(types) });
    inSection
      .orderBy('item.completed_at is not null')
      .addOrderBy(OVERDUE_SINCE, 'ASC', 'NULLS LAST')
      .addOrderBy('item.occurred_at', 'DESC')
      .setParameters({ now });
    const latest = await inSection.addOrderBy('item.seq', 'DESC').limit(most).getMany();
    return { latest, more: latest.length < most ? 0 : Math.max(0, (await inSection.getCount()) - most) };
  }
}
