import { Injectable } from '@nestjs/common';
import { Calls } from '#bus';
import {
  checkTexts,
  describeNotes,
  type Evidence,
  type Flag,
  type MemoryType,
  type Provenance,
  type Tier,
} from '#contracts';
import { KeyedHasher } from '#platform';
import type { Caller, ReadableScope } from '#policy';
import { normalise } from '#text';
import { at, together, type Attempt } from '../batch.js';
import { named } from '../memories/revisions.js';
import { orElse } from '../outages.js';
import { combine, CONFIDENTIAL, Screening, type Marks } from './screening.js';
import { LONGEST_SUMMARY, openingOf } from './summary.js';

const UNSURE_CONFIDENCE = 0.8;

/** Something to be remembered, from wherever it came. */
export interface Submission {
  scope: Pick<ReadableScope, 'id' | 'slug' | 'kind'>;
  subject: string | null;
  content: string;
  provenance: Provenance;
  type?: MemoryType;
  tags?: string[];
  quick?: boolean;
  tier?: Tier;
  confidence?: number;
  evidence?: Evidence[];
  occurredAt?: Date;
  /** Inherited from its source or its proposal. */
  confidential?: boolean;
}

/** A submission that has passed guardrails and been described, ready to be a memory or a proposal. */
export interface Draft extends Submission, Marks {
  type: MemoryType;
  typeGiven: boolean;
  tags: string[];
  quick: boolean;
  confidence: number;
  summary: string;
  content_hash: string;
  subject_key: string;
  evidenceMarks: Marks;
}

export const provenanceOf = ({ key }: Caller, sessionId?: string): Provenance => ({
  assistant: key && named(key),
  session_id: sessionId ?? null,
  source_id: null,
  candidate_id: null,
  approved_by: null,
});

interface Undescribed {
  content: string;
  flags: Flag[];
  classify: boolean;
  summarise: boolean;
}

@Injectable()
export class Drafting {
  constructor(
    private readonly calls: Calls,
    private readonly hasher: KeyedHasher,
    private readonly screening: Screening,
  ) {}

  contentHash(workspaceId: string, content: string): string {
    return this.hasher.hash('content', workspaceId, normalise(content));
  }

  /** A proposal needs no summary until it is approved. */
  async draft(
    caller: Caller,
    submissions: Submission[],
    becoming: 'memory' | 'proposal',
  ): Promise<Attempt<Draft>[]> {
    return together(await this.screen(caller, submissions), async (screened) => {
      const descriptions = await this.describe(
        caller,
        screened.map(({ content, flags, quick, type }) => ({
          content,
          flags,
          classify: !quick && !type,
          summarise: !quick && becoming === 'memory',
        })),
      );
      return screened.map((note, index): Draft => {
        const description = at(descriptions, index);
        const type = note.type ?? description.type;
        return {
          ...note,
          type: type ?? 'fact',
          typeGiven: note.type !== undefined,
          tags: [...new Set(note.tags)],
          quick: note.quick ?? false,
          confidence: note.confidence ?? (type && !note.quick ? 1 : UNSURE_CONFIDENCE),
          summary: description.summary,
          content_hash: this.contentHash(caller.workspace.id, note.content),
          subject_key: this.hasher.subjectKey(caller.workspace.id, note.subject),
        };
      });
    });
  }

  /** What changes with an edited text. */
  async derive(
    caller: Caller,
    content: string,
    flags: Flag[],
  ): Promise<{ summary: string; content_hash: string }> {
    const { summary } = at(
      await this.describe(caller, [{ content, flags, classify: false, summarise: true }]),
      0,
    );
    return { summary, content_hash: this.contentHash(caller.workspace.id, content) };
  }

  private async screen(caller: Caller, submissions: Submission[]) {
    const checked = await this.screening.check(
      caller,
      submissions.map(({ content, tags = [], evidence = [], provenance }) => ({
        content: { text: content.trim(), kind: 'note' as const },
        tags: { text: tags.join('\n'), kind: 'fragment' as const },
        evidence: {
          text: evidence.flatMap(({ speaker, quote }) => (speaker ? [speaker, quote] : [quote])).join('\n'),
          // A source's quotes were within its limits when it was accepted.
          kind: provenance.source_id || evidence.length === 0 ? ('fragment' as const) : ('note' as const),
        },
      })),
    );
    return checked.map((marks, index) => {
      if ('code' in marks) return marks;
      const submission = at(submissions, index);
      const inherits = submission.confidential || marks.evidence.flags.includes('confidential');
      return {
        ...submission,
        ...combine([marks.content, marks.tags, ...(inherits ? [CONFIDENTIAL] : [])]),
        content: submission.content.trim(),
        evidenceMarks: marks.evidence,
      };
    });
  }

  private async describe(
    caller: Caller,
    notes: Undescribed[],
  ): Promise<{ type: MemoryType | null; summary: string }[]> {
    const asked = notes.filter(
      (note) => note.classify || (note.summarise && note.content.length > LONGEST_SUMMARY),
    );
    const request = {
      workspace_id: caller.workspace.id,
      notes: asked.map(({ content, classify }) => ({ text: content, classify })),
    };
    const none = { descriptions: [] };
    const { descriptions } =
      asked.length > 0 ? await orElse(this.calls.ask(describeNotes, request), none) : none;
    return Promise.all(
      notes.map(async (note) => {
        const { type = null, summary = null } = descriptions[asked.indexOf(note)] ?? {};
        const usable = summary && note.summarise && (await this.addsNothingFlagged(note, summary));
        return { type, summary: usable ? summary : openingOf(note.content) };
      }),
    );
  }

  /** A model that read hostile text may write hostile text. */
  private async addsNothingFlagged(note: Undescribed, summary: string): Promise<boolean> {
    if (note.content.includes(summary)) return true;
    const { verdicts } = await this.calls.ask(checkTexts, { texts: [{ text: summary, kind: 'note' }] });
    return verdicts.every(
      ({ refusal, flags }) => !refusal && flags.every((flag) => note.flags.includes(flag)),
    );
  }
}
