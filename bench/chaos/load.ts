import { randomUUID } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import type { Candidate, Memory, Page, Source } from '#contracts';
import { Client } from '../support/index.js';
import type { Random } from './random.js';

const NOTES_AT_ONCE = 10;
const MOST_TRIES = 600;
export const SECRET_SCOPE = 'vault';

const WORDS =
  `anchor bakery canyon dolphin engine falcon garden harbour igloo jungle kettle lantern meadow needle orchard
  pepper quarry river saddle tunnel umbrella violin walnut yacht zebra piano glacier cactus rocket castle`.split(
    /\s+/,
  );

/** What Vouch acknowledged, and anything that it should never have answered. */
export class Acknowledged {
  readonly notes = new Map<string, string>();
  readonly sessions = new Map<string, string>();
  readonly approvalsSent = new Set<string>();
  readonly approved = new Map<string, string>();
  readonly rejected = new Set<string>();
  readonly wrongAnswers: string[] = [];

  get writes(): number {
    return this.notes.size + this.sessions.size + this.approved.size + this.rejected.size;
  }
}

/** Clients that behave as integrators are told to: they send again, with the same Idempotency-Key, until answered. */
export class Load {
  readonly acknowledged = new Acknowledged();
  private serial = 0;

  constructor(
    private readonly gateways: string[],
    private readonly tokens: { owner?: string; assistant?: string },
    private readonly random: Random,
  ) {}

  async writeNotes(): Promise<void> {
    const scope = this.random.pick(['general', SECRET_SCOPE]);
    const items = Array.from({ length: NOTES_AT_ONCE }, () => {
      const words = Array.from({ length: 5 }, () => this.random.pick(WORDS)).join(' ');
      return {
        content: `${words} n${++this.serial}`,
        scope,
        subject: `user-${this.serial % 2000}`,
        quick: true,
      };
    });
    const answer = await this.send<{ items: { memory: Memory }[] }>('owner', 'POST', '/memories/batch', {
      items,
    });
    for (const { memory } of answer?.items ?? []) this.acknowledged.notes.set(memory.id, memory.content);
  }

  async endSession(): Promise<void> {
    const session_id = `s${++this.serial}`;
    const messages = [{ role: 'user', content: `We decided to move the launch to hall ${this.serial}.` }];
    const session = { session_id, messages, scope: 'general', subject: session_id };
    const source = await this.send<Source>('assistant', 'POST', '/sessions', session);
    if (source) this.acknowledged.sessions.set(source.id, session_id);
  }

  async review(): Promise<void> {
    const inbox = await this.send<Page<Candidate>>('owner', 'GET', '/memory-candidates?limit=10');
    for (const { id } of inbox?.items ?? []) {
      if (this.random.below(3) === 0) {
        if (await this.send('owner', 'POST', `/memory-candidates/${id}/reject`))
          this.acknowledged.rejected.add(id);
        continue;
      }
      this.acknowledged.approvalsSent.add(id);
      const approval = await this.send<{ memory: Memory }>(
        'owner',
        'POST',
        `/memory-candidates/${id}/approve`,
      );
      if (approval) this.acknowledged.approved.set(id, approval.memory.id);
    }
  }

  async recall(): Promise<void> {
    const [query, subject] = this.random.pick([
      [this.random.pick(WORDS), `user-${this.random.below(Math.min(this.serial, 2000) + 1)}`],
      ['launch hall', this.random.pick([...this.acknowledged.sessions.values(), 'nobody'])],
    ]);
    const answer = await this.send<Page<{ memory: Memory }>>('assistant', 'POST', '/search', {
      query,
      subject,
      rerank: false,
    });
    for (const { memory } of answer?.items ?? []) {
      const { assistant, candidate_id } = memory.provenance;
      const unapproved = assistant && !this.acknowledged.approvalsSent.has(candidate_id ?? '');
      if (memory.scope === SECRET_SCOPE || memory.subject !== subject || unapproved) {
        this.acknowledged.wrongAnswers.push(`Recalled ${memory.id}, which is forbidden or unapproved.`);
      }
    }
  }

  private async send<Body>(as: 'owner' | 'assistant', method: string, path: string, body?: unknown) {
    const headers = { 'idempotency-key': randomUUID() };
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const client = new Client(this.random.pick(this.gateways), this.tokens[as]);
      const answer = await client.request<Body>(method, path, body, headers).catch(() => undefined);
      if (answer && answer.status < 300) return answer.body;
      if (answer && answer.status !== 503) {
        this.acknowledged.wrongAnswers.push(`${method} ${path} answered ${JSON.stringify(answer.body)}`);
        return undefined;
      }
      await pause(200);
    }
    throw new Error(`${method} ${path} was never answered.`);
  }
}
