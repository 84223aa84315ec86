import { Injectable } from '@nestjs/common';
import { Outbox } from '#bus';
import { Brief, type MemoryRow } from '#contracts';
import { Database, KeyedHasher } from '#platform';
import { isClientSafe, maySee, reachOf, readableScope, recallSubjectKeys } from '#policy';
import { MemoryGuard, presentMemory, receiptFor } from '#recall';
import type { RequestTo } from '../../shared/index.js';
import { memoriesById } from '../record/index.js';
import { toMarkdown } from './markdown.js';
import type { Outline, Section } from './outlines.js';
import { countIn, latestIn, type Coverage } from './section-queries.js';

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
    const { sensitivities } = reachOf(caller, [scope]);
    const now = new Date();
    const covered = {
      scopeId: scope.id,
      subjectKeys,
      sensitivities: sensitivities.filter((one) => !clientSafe || one === 'open'),
      now,
    };
    const present = (row: MemoryRow) =>
      presentMemory(caller, clientSafe ? { ...row, conflicts: row.conflicts.filter(isClientSafe) } : row);

    const isOutranked = ({ conflicts }: MemoryRow) =>
      clientSafe &&
      conflicts.some((other) => !other.leading && maySee(caller, { ...other, scope_id: scope.id }));

    let [flagged, outranked] = [0, 0];
    const sections: Brief['sections'] = [];
    for (const section of outline.sections) {
      const { latest, more } = await this.latestOf(section, covered);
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

  private async latestOf(section: Section, covered: Coverage) {
    const ids = (await this.database.rows<{ id: string }>(latestIn(section, covered))).map(({ id }) => id);
    const found = await memoriesById(this.database, ids);
    // One may have changed since it was chosen.
    const isCovered = (row: MemoryRow) =>
      row.is_current &&
      row.scope_id === covered.scopeId &&
      covered.subjectKeys.includes(row.subject_key) &&
      covered.sensitivities.includes(row.sensitivity);
    const latest = ids.flatMap((id) => found.get(id) ?? []).filter(isCovered);
    const all = ids.length < section.most ? 0 : await this.database.count(countIn(section, covered));
    return { latest, more: Math.max(0, all - section.most) };
  }
}
