import { Controller } from '@nestjs/common';
import { OnEvents } from '#bus';
import { SYSTEM, type ExtractedCandidateRow, type DomainEvent, type Named, type SourceRow } from '#contracts';
import { Callers, Database, sql } from '#platform';
import { actorOf, writableScopes, writesWithoutReview, type Caller } from '#policy';
import { ScopeEntity } from '../access/entities.js';
import { ownerIdOf } from '../access/people.js';
import { accepted, at } from '../batch.js';
import { Drafting, type Submission } from '../capture/drafting.js';
import { Lookalikes } from '../capture/lookalikes.js';
import { Writing, type Compared } from '../capture/writing.js';
import { Ledger, type Change } from '../ledger.js';
import { erasedSince, isCancelled } from '../lifecycle/cancellations.js';
import { proposalOf, Proposing, whereKnown } from './proposing.js';

const NOTHING = { proposed: 0, held: 0, stored: 0, already_known: 0 };

/** Turns what extraction found in a source into proposals, or into memories where review was rightly skipped. */
@Controller()
export class FilingController {
  constructor(
    private readonly callers: Callers,
    private readonly database: Database,
    private readonly drafting: Drafting,
    private readonly ledger: Ledger,
    private readonly lookalikes: Lookalikes,
    private readonly proposing: Proposing,
    private readonly writing: Writing,
  ) {}

  @OnEvents(['source.extracted'], { batchSize: 1, concurrency: 2 })
  async onExtracted(events: DomainEvent<'source.extracted'>[]): Promise<void> {
    for (const event of events) await this.file(event);
  }

  private async file({ workspace, data: { source_id } }: DomainEvent<'source.extracted'>): Promise<void> {
    const source = await this.database.first<SourceRow>(
      sql`select * from ingest.published_sources where id = ${source_id}`,
    );
    const plan = source && (await this.prepare(source));
    await this.ledger.change(workspace, plan?.actor ?? SYSTEM, async (change) => {
      const isFirst = await change.tx.run(
        sql`insert into governance.filed_sources values (${source_id}) on conflict do nothing`,
      );
      if (!isFirst) return;
      const counts =
        source && plan && !(await isCancelled(change.tx, source)) ? await plan.apply(change) : undefined;
      change.emit('source.filed', source_id, { source_id, ...NOTHING, ...counts, cancelled: !counts });
    });
  }

  private async prepare(source: SourceRow) {
    // The sender counts as they stand now. What a revoked key or a removed person left behind is the owner's to review.
    const sender = await this.callers.find(source.key_id ?? source.person_id);
    const caller = sender ?? (await this.callers.find(await ownerIdOf(this.database, source.workspace_id)));
    if (!caller) throw new Error('The workspace has no owner.');
    const skipsReview =
      source.skip_review &&
      sender !== undefined &&
      writesWithoutReview(sender) &&
      writableScopes(sender).some(({ id }) => id === source.scope_id);

    const submissions = await this.submissionsOf(source);
    const drafts =
      submissions.length > 0
        ? accepted(await this.drafting.draft(caller, submissions, skipsReview ? 'memory' : 'proposal'))
        : [];
    const found = await this.lookalikes.find(
      caller,
      drafts.map((draft) => whereKnown(caller, draft)),
    );
    const novel = drafts
      .map((draft, index) => ({ ...draft, lookalikes: at(found, index) }))
      .filter(({ lookalikes }) => !lookalikes.some(({ duplicate }) => duplicate));

    const apply = async (change: Change) => {
      const erased = await erasedSince(
        change.tx,
        source,
        novel.map(({ content_hash }) => content_hash),
      );
      const wanted = novel.filter(({ content_hash }) => !erased.has(content_hash));
      const counts = skipsReview
        ? await this.store(change, caller, wanted)
        : await this.propose(change, caller, source, wanted);
      return { ...counts, already_known: counts.already_known + drafts.length - novel.length };
    };
    return { actor: sender && actorOf(sender), apply };
  }

  private async submissionsOf(source: SourceRow): Promise<Submission[]> {
    const rows = await this.database.rows<ExtractedCandidateRow>(
      sql`select * from extraction.published_candidates where source_id = ${source.id} order by position`,
    );
    if (rows.length === 0 || !source.scope_id) return [];
    const scope = await this.database.manager.findOneByOrFail(ScopeEntity, { id: source.scope_id });
    const assistant = await this.database.first<Named>(
      sql`select id, name from governance.keys where id = ${source.key_id}`,
    );
    return rows.map(({ content, type, confidence, evidence }) => ({
      ...{ content, type, confidence, evidence, scope },
      subject: source.subject,
      occurredAt: source.occurred_at,
      confidential: source.confidential,
      provenance: {
        assistant: assistant ?? null,
        session_id: source.session_id,
        source_id: source.id,
        candidate_id: null,
        approved_by: null,
      },
    }));
  }

  private async store(change: Change, caller: Caller, drafts: Compared[]) {
    const kept = accepted(await this.writing.keep(change, caller, drafts));
    const stored = kept.filter(({ status }) => status !== 'duplicate').length;
    return { stored, already_known: kept.length - stored };
  }

  private async propose(change: Change, { person }: Caller, { key_id }: SourceRow, drafts: Compared[]) {
    const proposals = drafts.map((draft) => proposalOf(draft, draft.lookalikes));
    const added = accepted(
      await this.proposing.add(change, { person, key: key_id ? { id: key_id } : null }, proposals),
    );
    const count = (outcome: string) => added.filter(({ became }) => became === outcome).length;
    return { proposed: count('waiting'), held: count('held'), already_known: count('repeat') };
  }
}
