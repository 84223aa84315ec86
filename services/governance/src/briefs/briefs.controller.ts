import { Controller } from '@nestjs/common';
import { Answers, Outbox, type Asked } from '#bus';
import { getBrief, getCampaignHistory, getHandoff, type Brief, type MemoryRow } from '#contracts';
import { Database, empty, KeyedHasher, sql, type Sql } from '#platform';
import { isClientSafe, reachOf, readableScope, recallSubjectKeys } from '#policy';
import { MemoryGuard, presentMemory, recallable, receiptFor } from '#recall';
import { findMemories } from '../memories/record.js';
import { toMarkdown } from './markdown.js';
import { CAMPAIGN_HISTORY, HANDOFF, MEETING_BRIEF, type Outline, type Section } from './outlines.js';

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
@Controller()
export class BriefsController {
  constructor(
    private readonly database: Database,
    private readonly guard: MemoryGuard,
    private readonly hasher: KeyedHasher,
    private readonly outbox: Outbox,
  ) {}

  @Answers(getBrief)
  brief(request: Asked<typeof getBrief>): Promise<Brief> {
    return this.compose(request, MEETING_BRIEF);
  }

  @Answers(getHandoff)
  handoff(request: Asked<typeof getHandoff>): Promise<Brief> {
    return this.compose(request, HANDOFF);
  }

  @Answers(getCampaignHistory)
  campaignHistory(request: Asked<typeof getCampaignHistory>): Promise<Brief> {
    return this.compose(request, CAMPAIGN_HISTORY);
  }

  private async compose({ caller, input }: Asked<typeof getBrief>, outline: Outline): Promise<Brief> {
    const { clientSafe } = outline;
    const scope = readableScope(caller, input.slug);
    const subjectKeys = recallSubjectKeys(this.hasher.subjectKey(caller.workspace.id, input.subject));
    const covered = sql`${recallable(reachOf(caller, [scope]), subjectKeys)}
      ${clientSafe ? sql`and sensitivity = 'open' and flags <@ '{injection}'` : empty}`;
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
    await this.outbox.record(
      receiptFor(
        caller,
        outline.via,
        sections.flatMap(({ items }) => items),
      ),
    );
    return {
      scope: scope.slug,
      markdown: toMarkdown(`${outline.title}: ${scope.name}`, sections),
      sections,
      withheld,
    };
  }

  /** Open commitments come before done ones, so that old ones are not crowded out. */
  private async latestOf(
    { types, most }: Section,
    covered: Sql,
  ): Promise<{ latest: MemoryRow[]; more: number }> {
    const inSection = sql`${covered} and type = any(${types})`;
    const latest = await findMemories(
      this.database,
      sql`${inSection} order by completed_at is not null, occurred_at desc, seq desc limit ${most}`,
    );
    if (latest.length < most) return { latest, more: 0 };
    const total = await this.database.count(
      sql`select count(*) from governance.memories memory where ${inSection}`,
    );
    return { latest, more: Math.max(0, total - most) };
  }
}
