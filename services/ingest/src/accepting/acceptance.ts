import { Injectable } from '@nestjs/common';
import { v7 as uuid } from 'uuid';
import { type NewEvent, Outbox } from '#bus';
import { type ErrorCode, VouchError } from '#contracts';
import { Callers, Database, type Idempotency, KeyedHasher, IdempotentWrites } from '#platform';
import { actorOf, type Caller, sourceDestination, sourceSkipsReview } from '#policy';
import { holdingOffCancellations, requireNotOvertaken } from '../progress/cancellations.js';
import { type NewSource, saveSource } from './save.js';
import { Screening } from './screening.js';
import type { Destination, Submission } from './submission.js';

const GUARDRAIL_CODES: ErrorCode[] = ['invalid_request', 'too_large', 'garbled', 'quota_exceeded'];

const refusedEvent = (caller: Caller, code: string, field: string, targetId: string | null): NewEvent => ({
  name: 'guardrail.refused',
  workspace: caller.workspace,
  actor: actorOf(caller),
  targetId,
  data: { code, field },
});

/** The one way in for sessions and files. */
@Injectable()
export class Acceptance {
  constructor(
    private readonly screening: Screening,
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly idempotentWrites: IdempotentWrites,
    private readonly hasher: KeyedHasher,
    private readonly callers: Callers,
  ) {}

  /** Returns the ids of the committed sources, or throws the refusal. `id` is for a submission of one conversation. */
  async accept(
    caller: Caller,
    submission: Submission,
    { idempotency, id }: { idempotency?: Idempotency; id?: string },
  ): Promise<string[]> {
    const scope = sourceDestination(caller, submission.scope);
    const earlier = await this.idempotentWrites.find<string[]>(idempotency);
    if (earlier) return earlier;

    const subjectKey = this.hasher.subjectKey(caller.workspace.id, submission.subject);
    const sources = await this.prepare({ caller, scope, subjectKey }, submission, id).catch(
      async (error: unknown) => {
        if (error instanceof VouchError && GUARDRAIL_CODES.includes(error.code))
          await this.outbox.record([refusedEvent(caller, error.code, submission.field, null)]);
        throw error;
      },
    );

    return this.database.inTurn(holdingOffCancellations(caller.workspace.id), (tx) =>
      this.idempotentWrites.once(tx, idempotency, async () => {
        const lapse = await this.callers.lapseOf(caller, tx);
        if (lapse) throw lapse;
        await requireNotOvertaken(tx, caller, sources);
        const events: NewEvent[] = [];
        for (const source of sources) {
          events.push(...(await saveSource(tx, source)));
          if (source.outcome instanceof VouchError)
            events.push(refusedEvent(caller, source.outcome.code, submission.field, source.id));
        }
        await this.outbox.add(tx, events);
        return sources.map((source) => source.id);
      }),
    );
  }

  /** One refused conversation does not cost the rest of an export: it becomes a failed source beside them. */
  private async prepare(to: Destination, submission: Submission, id?: string): Promise<NewSource[]> {
    const skipReview = sourceSkipsReview(to.caller, submission);
    const sources: NewSource[] = [];
    for (const conversation of await submission.read()) {
      const { kind, sessionId, title, occurredAt, utcOffset, warnings } = conversation;
      const outcome = await this.screening.screen(conversation, to, submission.field);
      sources.push({
        ...to,
        id: id ?? uuid(),
        subject: submission.subject,
        filename: submission.filename,
        metadata: submission.metadata,
        skipReview,
        kind,
        sessionId,
        title,
        occurredAt,
        utcOffset,
        warnings,
        outcome,
      });
    }

    const outcomes = sources.map(({ outcome }) => outcome);
    if (outcomes.every((outcome) => outcome instanceof VouchError)) throw outcomes[0];
    if (outcomes.some((outcome) => 'chunks' in outcome && outcome.chunks.some(({ isNew }) => isNew)))
      await this.screening.requireBudget(to.caller.workspace.id);
    return sources;
  }
}
