import { Injectable } from '@nestjs/common';
import { Calls } from '#bus';
import {
  BLANK_STATEMENT,
  checkTexts,
  describeNotes,
  Flag,
  metadataToCheck,
  Statement,
  type MemoryRow,
} from '#contracts';
import { KeyedHasher } from '#platform';
import type { Caller } from '#policy';
import { normalise } from '#text';
import { accepted, mapAccepted, orElse, required, zip, type Attempt } from '../../shared/index.js';
import { dueDateIn } from './due-date.js';
import type { Submission } from './submission.js';
import { LONGEST_SUMMARY, openingOf } from './summary.js';
import { combine, CONFIDENTIAL, TextChecker, type Marks } from './text-checker.js';

const UNSURE_CONFIDENCE = 0.8;

/** A submission that has passed guardrails and been described, ready to be a memory or a proposal. */
export type Draft = Submission &
  Statement &
  Marks &
  Pick<MemoryRow, 'quick' | 'confidence' | 'summary' | 'content_hash' | 'subject_key'> & {
    evidenceMarks: Marks;
  };

interface Undescribed {
  content: string;
  flags: Flag[];
  classify: boolean;
  summarise: boolean;
}

const textsOf = ({ stated: { content, tags = [], metadata }, evidence = [], provenance }: Submission) => ({
  content: { text: content.trim(), kind: 'note' as const },
  tags: { text: tags.join('\n'), kind: 'fragment' as const },
  metadata: metadataToCheck(metadata),
  evidence: {
    text: evidence.flatMap(({ speaker, quote }) => (speaker ? [speaker, quote] : [quote])).join('\n'),
    // A source's quotes were within its limits when it was accepted.
    kind: provenance.source_id || evidence.length === 0 ? ('fragment' as const) : ('note' as const),
  },
});

@Injectable()
export class DraftBuilder {
  constructor(
    private readonly calls: Calls,
    private readonly checker: TextChecker,
    private readonly hasher: KeyedHasher,
  ) {}

  contentHash(workspaceId: string, content: string): string {
    return this.hasher.hash('content', workspaceId, normalise(content));
  }

  /** A proposal needs no summary until it is approved. */
  async build(caller: Caller, submissions: Attempt<Submission>[], becoming: 'memory' | 'proposal') {
    const checked = mapAccepted(await this.checker.check(caller, submissions, textsOf), ({ item, marks }) => {
      const inherits = item.confidential || marks.evidence.flags.includes('confidential');
      return {
        ...item,
        ...combine([marks.content, marks.tags, marks.metadata, ...(inherits ? [CONFIDENTIAL] : [])]),
        content: item.stated.content.trim(),
        clean_scan: marks.content.clean_scan,
        evidenceMarks: marks.evidence,
        classify: !item.quick && !item.stated.type,
        summarise: !item.quick && becoming === 'memory',
      };
    });
    const descriptions = await this.describe(caller, accepted(checked));
    return mapAccepted(checked, (note): Draft => {
      const description = required(descriptions.get(note));
      const type = note.stated.type ?? description.type;
      const worded = {
        content: note.content,
        type: type ?? 'fact',
        occurred_at: note.occurredAt ?? new Date(),
      };
      return {
        ...BLANK_STATEMENT,
        ...note.stated,
        ...note,
        type: worded.type,
        due_at: note.stated.due_at ?? dueDateIn(worded),
        tags: [...new Set(note.stated.tags)],
        quick: note.quick ?? false,
        confidence: note.confidence ?? (type && !note.quick ? 1 : UNSURE_CONFIDENCE),
        summary: description.summary,
        content_hash: this.contentHash(caller.workspace.id, note.content),
        subject_key: this.hasher.subjectKey(caller.workspace.id, note.subject),
      };
    });
  }

  /** What changes with an edited text. */
  async derive(caller: Caller, content: string, flags: Flag[]) {
    const note = { content, flags, classify: false, summarise: true };
    const { summary } = required((await this.describe(caller, [note])).get(note));
    return { summary, content_hash: this.contentHash(caller.workspace.id, content) };
  }

  private async describe(caller: Caller, notes: Undescribed[]) {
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
    const answers = zip(asked, descriptions);
    const described = notes.map(async (note) => {
      const { type = null, summary = null } = answers.get(note) ?? {};
      const usable = summary && note.summarise && (await this.addsNothingFlagged(note, summary));
      return [note, { type, summary: usable ? summary : openingOf(note.content) }] as const;
    });
    return new Map(await Promise.all(described));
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
