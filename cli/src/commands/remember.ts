import type { MemoryType } from '#client';
import { connect } from '../client/credentials.js';
import { misuse } from '../client/failure.js';
import { readPiped } from '../client/keyboard.js';
import { describeMemory, print, type Printing } from '../client/output.js';

interface Options extends Printing {
  scope?: string;
  subject?: string;
  type?: MemoryType;
  tag?: string[];
  quick?: boolean;
}

const OUTCOMES = {
  created: 'Remembered',
  updated: 'Updated a memory that said much the same',
  duplicate: 'Already known',
  pending_review: 'Proposed for review',
  approved: 'Proposed before, and approved',
  rejected: 'Proposed before, and rejected',
};

export async function remember({ json, tag, ...fields }: Options, words: string[]): Promise<void> {
  if (words.length === 0 && process.stdin.isTTY) throw misuse('Give the text, or pipe it in.');
  const vouch = connect();
  const content = words.length > 0 ? words.join(' ') : (await readPiped()).trim();
  const answer = await vouch.remember({ content, tags: tag, ...fields });
  const detail = 'memory' in answer ? describeMemory(answer.memory) : answer.candidate.review_url;
  print({ json }, answer, `${OUTCOMES[answer.status]}: ${detail}`);
}
