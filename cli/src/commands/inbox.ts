import type { Candidate, Input, Output } from '#client';
import { warningsFor } from '../client/changes.js';
import { connect } from '../client/credentials.js';
import { EXIT } from '../client/exit-codes.js';
import { misuse } from '../client/failure.js';
import { print, type Printing } from '../client/output.js';
import { describeProposal, Review } from '../client/review.js';
import { notice } from '../terminal.js';

const BATCH = 100;

export async function inbox({ json, scope }: Printing & { scope?: string[] }): Promise<void> {
  const vouch = connect();
  const items: Candidate[] = [];
  for await (const item of vouch.listCandidates({ scope, status: ['pending_review'], limit: 200 }))
    items.push(item);
  if (items.length === 0 && !json) return notice('Nothing is waiting for review.');

  if (!json && process.stdin.isTTY && process.stdout.isTTY) {
    const me = await vouch.getMe();
    if (!me.key) return new Review(vouch, me).run(items);
    notice('A key cannot review, so these are only listed. Sign in with "vouch login".');
  }
  print({ json }, { items }, items.map((item) => `${item.id}\n${describeProposal(item)}`).join('\n\n'));
}

async function review(options: Printing, reviews: Input<'reviewCandidates'>['items']): Promise<void> {
  const vouch = connect();
  const items: Output<'reviewCandidates'>['items'] = [];
  for (let from = 0; from < reviews.length; from += BATCH)
    items.push(...(await vouch.reviewCandidates({ items: reviews.slice(from, from + BATCH) })).items);
  const lines = items.map(
    (item, index) => `${reviews[index]?.id}: ${'candidate' in item ? item.candidate.status : item.detail}`,
  );
  print(options, { items }, lines.join('\n'));
  if (items.some((item) => !('candidate' in item))) process.exitCode = EXIT.failed;
}

interface ApproveOptions extends Printing {
  into?: string;
  scope?: string[];
  supersedes?: string[];
  force?: boolean;
}

async function checkSuperseding({ into, supersedes = [], force }: ApproveOptions, [id, ...others]: string[]) {
  if (!id || others.length > 0) throw misuse('--supersedes goes with one proposal at a time.');
  if (force) return;
  const vouch = connect();
  const proposal = await vouch.getCandidate({ id });
  const scope = into === 'personal' ? (await vouch.getMe()).personal_scope : into;
  const warnings = await warningsFor(vouch, supersedes, { ...proposal, scope: scope ?? proposal.scope });
  if (warnings.length > 0)
    throw misuse(`${warnings.join(' ')} Nothing was approved. --into chooses the scope; --force goes ahead.`);
}

export async function approve(options: ApproveOptions, ids: string[]) {
  if (options.scope) throw misuse('--scope filters the inbox. To choose where a memory goes, use --into.');
  const { into: scope, supersedes } = options;
  if (supersedes) await checkSuperseding(options, ids);
  await review(
    options,
    ids.map((id) => ({ id, decision: 'approve', scope, supersedes })),
  );
}

export const reject = (options: Printing, ids: string[]) =>
  review(
    options,
    ids.map((id) => ({ id, decision: 'reject' })),
  );
