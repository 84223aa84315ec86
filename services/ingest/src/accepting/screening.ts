import { Injectable } from '@nestjs/common';
import type { z } from 'zod';
import { Calls } from '#bus';
import { checkTexts, type Flag, type Sensitivity, type Verdict, VouchError } from '#contracts';
import { Database, Settings, sql } from '#platform';
import { highest } from '#policy';
import type { Conversation } from '../formats/conversation.js';
import { ingestSettings } from '../settings.js';
import { KnownChunks, type SortedChunk } from './known-chunks.js';
import type { Destination } from './submission.js';

const LONGEST_FRAGMENT = 100_000;
const UNDEFINED_TABLE = '42P01';

export interface Screened {
  chunks: SortedChunk[];
  flags: Flag[];
  sensitivity: Sensitivity;
  confidential: boolean;
}

const textOf = (chunks: SortedChunk[]): string => chunks.map(({ text }) => text).join('\n');

function fragmentsOf(text: string): { text: string; kind: 'fragment' }[] {
  return Array.from({ length: Math.ceil(text.length / LONGEST_FRAGMENT) }, (_, index) => ({
    text: text.slice(index * LONGEST_FRAGMENT, (index + 1) * LONGEST_FRAGMENT).toWellFormed(),
    kind: 'fragment',
  }));
}

/** Finds what is new in a conversation, and takes it through the limits and guardrails. */
@Injectable()
export class Screening {
  private readonly settings: z.output<typeof ingestSettings>;

  constructor(
    private readonly known: KnownChunks,
    private readonly calls: Calls,
    private readonly database: Database,
    settings: Settings,
  ) {
    this.settings = settings.read(ingestSettings);
  }

  /** Returns the refusal rather than throwing it, since the other conversations of a file go on. */
  async screen(conversation: Conversation, to: Destination, field: string): Promise<Screened | VouchError> {
    const kind = conversation.kind === 'document' ? 'document' : 'transcript';
    const limit =
      this.settings[kind === 'document' ? 'VOUCH_MAX_DOCUMENT_CHARS' : 'VOUCH_MAX_TRANSCRIPT_CHARS'];
    const sorted = await this.known.sort(conversation, to, limit);
    if (!sorted) {
      const most = `${limit.toLocaleString('en-US')} characters of new text for a ${conversation.kind}`;
      return new VouchError('too_large', `${field}: is over the limit of ${most}; send it in parts.`);
    }

    const { chunks } = sorted;
    const fresh = textOf(chunks.filter(({ isNew }) => isNew));
    // The line breaks between chunks do not count against the limit, so a text that they push over it goes twice.
    const judged = await this.verdicts([
      ...(fresh ? [{ text: fresh.slice(0, limit).toWellFormed(), kind } as const] : []),
      ...(fresh.length > limit ? [{ text: fresh, kind: 'fragment' } as const] : []),
    ]);
    const refusal = judged[0]?.refusal;
    if (refusal) return new VouchError(refusal.code, `${field}: ${refusal.reason}.`);

    const margins = [conversation.title, ...(conversation.margins ?? [])]
      .join('\n')
      .slice(0, LONGEST_FRAGMENT);
    const old = fresh ? textOf(chunks.filter(({ isNew }) => !isNew)) : '';
    const around = await this.verdicts([margins.replaceAll('\0', '').trim(), old].flatMap(fragmentsOf));
    const confidential =
      sorted.repeatsConfidential ||
      [...judged, ...around].some(({ flags }) => flags.includes('confidential')) ||
      (await this.wasMarked(conversation.sessionId, to));

    const flags = new Set(judged.flatMap((verdict) => verdict.flags));
    if (confidential && fresh) flags.add('confidential');
    const sensitivity = confidential ? 'internal' : highest(judged.map((verdict) => verdict.sensitivity));
    return { chunks, flags: [...flags], sensitivity, confidential };
  }

  async requireBudget(workspaceId: string): Promise<void> {
    const budget = this.settings.VOUCH_LLM_DAILY_TOKENS;
    if (budget === 0) return;
    const spent = await this.database
      .count(
        sql`select tokens_today as count from extraction.published_token_use where workspace_id = ${workspaceId}`,
      )
      .catch((error: { code?: string }) => {
        // Extraction has never started, so it has spent nothing.
        if (error.code === UNDEFINED_TABLE) return 0;
        throw error;
      });
    if (spent < budget) return;
    throw new VouchError(
      'quota_exceeded',
      `The workspace has used its limit of ${budget.toLocaleString('en-US')} LLM tokens a day. Send this again after midnight UTC.`,
    );
  }

  private async verdicts(texts: z.input<typeof checkTexts.input>['texts']): Promise<Verdict[]> {
    return texts.length === 0 ? [] : (await this.calls.ask(checkTexts, { texts })).verdicts;
  }

  /** Session ids are the agents' own, so two people's may be the same by chance. */
  private async wasMarked(sessionId: string | undefined, { caller }: Destination): Promise<boolean> {
    if (!sessionId) return false;
    const marked = await this.database.first(sql`
      select from ingest.sources
      where workspace_id = ${caller.workspace.id} and session_id = ${sessionId}
        and person_id = ${caller.person.id} and confidential
      limit 1`);
    return marked !== undefined;
  }
}
