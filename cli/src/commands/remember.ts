import type { MemoryType } from '#client';
import { warningsFor } from '../client/changes.js';
import { connect } from '../client/credentials.js';
import { misuse } from '../client/failure.js';
import { readPiped } from '../client/keyboard.js';
import { describeMemory, print, type Printing } from '../client/output.js';
import { notice } from '../terminal.js';

interface Options extends Printing {
  scope?: string;
  subject?: string;
  type?: MemoryType;
  tag?: string[];
  quick?: boolean;
  supersedes?: string[];
  due?: string;
  expires?: string;
}

const OUTCOMES = {
  created: 'Remembered',
  updated: 'Updated a memory that said much the same',
  duplicate: 'Already known',
  pending_review: 'Proposed for review',
  approved: 'Proposed before, and approved',
  rejected: 'Proposed before, and rejected',
};

export async function remember(
  { json, tag, due, expires, ...fields }: Options,
  words: string[],
): Promise<void> {
  if (words.length === 0 && process.stdin.isTTY) throw misuse('Give the text, or pipe it in.');
  const vouch = connect();
  const content = words.length > 0 ? words.join(' ') : (await readPiped()).trim();
  const { supersedes = [] } = fields;
  // Left to the default scope, a team's fact would end and its successor be personal.
  const old = supersedes[0] === undefined ? undefined : await vouch.getMemory({ id: supersedes[0] });
  const answer = await vouch.remember({
    content,
    tags: tag,
    due_at: due,
    expires_at: expires,
    scope: old?.scope,
    subject: old?.subject ?? undefined,
    ...fields,
  });
  const detail = 'memory' in answer ? describeMemory(answer.memory) : answer.candidate.review_url;
  print({ json }, answer, `${OUTCOMES[answer.status]}: ${detail}`);
  if (!('memory' in answer)) return;
  if (answer.notice) notice(answer.notice);
  for (const warning of await warningsFor(vouch, supersedes, answer.memory)) notice(`Warning: ${warning}`);
}
