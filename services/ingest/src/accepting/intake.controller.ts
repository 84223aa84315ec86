import { Controller } from '@nestjs/common';
import { v4 as uuidFrom } from 'uuid';
import { z } from 'zod';
import { type IntakeMessage, KeyUses, OnIntake, Outbox } from '#bus';
import { parseInput, Session, SESSION_ENDED, VouchError } from '#contracts';
import { Callers, Database, hashCredential, KeyedHasher, sql } from '#platform';
import { type Caller, writableScopes } from '#policy';
import { decodeText } from '#text';
import { Acceptance } from './acceptance.js';
import { saveSource } from './save.js';
import { sessionSubmission } from './submission.js';

const SessionEnded = z.looseObject({
  id: z.string().optional(),
  type: z.literal(SESSION_ENDED.type, `must be "${SESSION_ENDED.type}", in a CloudEvent in structured JSON`),
  data: Session,
});

/** As much as can be told of a session that is refused, so that its sender can find it. */
const Refused = z
  .object({
    data: z.object({
      session_id: Session.shape.session_id.optional().catch(undefined),
      subject: Session.shape.subject.catch(undefined),
      scope: Session.shape.scope.catch(undefined),
    }),
  })
  .catch({ data: {} });

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.trimStart());
  } catch {
    throw new VouchError(
      'invalid_request',
      'The message is not valid JSON. Publish a CloudEvent in structured JSON.',
    );
  }
}

const isRefusal = (error: unknown): error is VouchError =>
  error instanceof VouchError && error.code !== 'unavailable' && error.code !== 'internal';

/** SessionEnded from NATS. Nobody waits for an answer there, so a refusal is recorded instead. */
@Controller()
export class IntakeController {
  constructor(
    private readonly acceptance: Acceptance,
    private readonly callers: Callers,
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly hasher: KeyedHasher,
    private readonly keyUses: KeyUses,
  ) {}

  @OnIntake({ concurrency: 2 })
  async receive(message: IntakeMessage): Promise<void> {
    const deliveryId = this.idOf(message.id);
    if (await this.statusOf(deliveryId)) return;
    const caller = await this.authenticate(message, deliveryId);
    if (!caller) return;
    this.keyUses.report(caller);

    let json: unknown;
    try {
      json = parseJson(await decodeText(Buffer.from(message.body)));
      const event = parseInput(SessionEnded, json);
      // The same event published twice is one source, unless that one failed.
      const eventId = event.id ? this.idOf(caller.credentialId, event.id, event.data) : deliveryId;
      const earlier = await this.statusOf(eventId);
      if (earlier && earlier !== 'failed') return;
      await this.acceptance.accept(caller, sessionSubmission(event.data), {
        id: earlier ? deliveryId : eventId,
      });
    } catch (error) {
      if (!isRefusal(error)) throw error;
      await this.recordRefusal(deliveryId, caller, json, error);
    }
  }

  private async authenticate(
    { authorization, publishedAt }: IntakeMessage,
    id: string,
  ): Promise<Caller | undefined> {
    const token = authorization?.trim().replace(/^bearer\s+/i, '');
    try {
      const caller = await this.callers.authenticate(token && hashCredential(token));
      // It has been under way since it was published, however long it waited in the stream.
      return { ...caller, beganAt: publishedAt.toISOString() };
    } catch (error) {
      if (!isRefusal(error)) throw error;
      await this.outbox.refuse({ id, name: 'session.ended', reason: error.message });
      return undefined;
    }
  }

  private async recordRefusal(id: string, caller: Caller, json: unknown, outcome: VouchError): Promise<void> {
    const { session_id: sessionId, subject, scope: slug } = Refused.parse(json).data;
    const scope = writableScopes(caller).find((one) =>
      slug ? one.slug === slug : one === (caller.onlyScope ?? caller.personalScope),
    );
    const subjectKey = this.hasher.subjectKey(caller.workspace.id, subject);
    await this.database.transaction((tx) =>
      saveSource(tx, { id, caller, scope, subjectKey, kind: 'session', sessionId, outcome }),
    );
  }

  private async statusOf(id: string): Promise<string | undefined> {
    return (
      await this.database.first<{ status: string }>(sql`select status from ingest.sources where id = ${id}`)
    )?.status;
  }

  private idOf(...parts: unknown[]): string {
    return uuidFrom({ random: Buffer.from(this.hasher.hash('intake', ...parts), 'hex') });
  }
}
