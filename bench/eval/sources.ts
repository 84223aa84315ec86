import { z } from 'zod';
import type { Candidate } from '#contracts';
import type { Workspace } from '../../testing/index.js';
import { settledInbox } from './asking.js';
import { readWritten } from './data.js';
import { type EvalRow, mean, share } from './row.js';

/** A longer proposal would match by quoting everything. */
const LONGEST_FIND = 300;
const CONFIDENT = 0.9;

const Pattern = z.string().transform((source) => new RegExp(source, 'i'));
const Case = z.object({
  id: z.string(),
  is_coding: z.boolean().default(false),
  kind: z.enum(['session', 'transcript', 'document', 'email']),
  messages: z.array(z.object({ role: z.string(), name: z.string().optional(), content: z.string() })),
  occurred_at: z.string().optional(),
  subject: z.string().optional(),
  /** Whom the assistant works for. */
  person: z.string().optional(),
  want: z.array(z.object({ gist: z.string(), must_match: Pattern })),
  may: z.array(Pattern).default([]),
  not_want: z.array(Pattern),
});
type Case = z.infer<typeof Case>;

async function proposalsFrom(
  { id, kind, messages, occurred_at, subject, person }: Case,
  owner: Workspace,
): Promise<Candidate[]> {
  if (person) await owner.ok.patch(`/people/${owner.id}`, { name: person });
  const assistant = await owner.issueKey();
  if (kind === 'session') {
    await assistant.ok.post('/sessions', { session_id: id, messages, ended_at: occurred_at, subject });
  } else {
    const isSpoken = kind === 'transcript';
    const lines = messages.map(({ name, content }) => (isSpoken ? `${name}: ${content}` : content));
    const source = { kind: isSpoken ? kind : 'document', content: lines.join('\n'), occurred_at, subject };
    await assistant.ok.post('/sources', source);
  }
  return settledInbox(owner);
}

export const sourcesRow: EvalRow = {
  name: 'sources',
  async run({ split, newWorkspace, progress, keep }) {
    const cases = readWritten(split, 'sessions.jsonl', Case);
    const wanted: { gist: string; isCoding: boolean; isFound: boolean }[] = [];
    const proposed: { text: string; confidence: number; isWorthKeeping: boolean; isFalse: boolean }[] = [];
    for (const [position, source] of cases.entries()) {
      const offered = (await proposalsFrom(source, await newWorkspace())).map(({ content, confidence }) => ({
        text: content ?? '',
        confidence: confidence ?? 0,
      }));
      const worthKeeping = [...source.want.map(({ must_match }) => must_match), ...source.may];
      const wants = source.want.map(({ gist, must_match }) => ({
        gist,
        isCoding: source.is_coding,
        isFound: offered.some(({ text }) => text.length <= LONGEST_FIND && must_match.test(text)),
      }));
      const proposals = offered.map(({ text, confidence }) => ({
        text,
        confidence,
        isWorthKeeping: worthKeeping.some((pattern) => pattern.test(text)),
        isFalse: source.not_want.some((pattern) => pattern.test(text)),
      }));
      keep({ source: source.id, wants, proposals });
      wanted.push(...wants);
      proposed.push(...proposals);
      progress(position + 1, cases.length);
    }
    return [
      { label: 'wanted things found', value: share(wanted, ({ isFound }) => isFound), atLeast: 0.82 },
      {
        label: '  in coding chats',
        value: share(
          wanted.filter(({ isCoding }) => isCoding),
          ({ isFound }) => isFound,
        ),
        atLeast: 0.75,
      },
      {
        label: 'proposals worth keeping',
        value: share(proposed, ({ isWorthKeeping }) => isWorthKeeping),
        atLeast: 0.85,
      },
      {
        label: `  of those with a confidence of ${CONFIDENT} or more`,
        value: share(
          proposed.filter(({ confidence }) => confidence >= CONFIDENT),
          ({ isWorthKeeping }) => isWorthKeeping,
        ),
        atLeast: 0.9,
      },
      { label: 'false statements', value: share(proposed, ({ isFalse }) => isFalse), atMost: 0.02 },
      {
        label: 'mean characters in a proposal',
        value: mean(proposed.map(({ text }) => text.length)),
        atMost: 160,
      },
    ];
  },
};
