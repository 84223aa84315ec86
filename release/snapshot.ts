// Fills a new Vouch with one of everything, and keeps its backup and its answers in compat/releases/<version>.
// e2e/operations/releases.test.ts then holds every later version to them.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Candidate, Memory } from '#contracts';
import { version } from '../cli/src/package.js';
import { runVouch, startVouch, testEnv } from '../testing/index.js';

/** Settings under which the answers depend neither on the port nor on how old the snapshot is. */
const env = {
  VOUCH_PUBLIC_URL: 'http://vouch.test',
  VOUCH_COLD_AFTER_DAYS: '36500',
  VOUCH_RECEIPT_DAYS: '36500',
  VOUCH_WEBHOOK_ALLOWED_HOSTS: 'localhost:9',
};
const folder = join('compat/releases', version);

const vouch = await startVouch(env);
try {
  const owner = await vouch.newWorkspace('agency');
  await owner.addScope('acme');
  const va = await owner.addPerson('va');
  await owner.grant('acme', va);
  const key = await va.issueKey({ scopes: ['acme'] });
  const remember = async (content: string, fields = {}) =>
    (await owner.ok.post<{ memory: Memory }>('/memories', { content, scope: 'acme', ...fields })).memory;

  const edited = await remember('The ad budget is $40,000', { tags: ['budget'], tier: 'hot' });
  await owner.ok.patch(`/memories/${edited.id}`, { content: 'The ad budget is $50,000' });
  await remember('The ad budget is $80,000');
  await remember('Confidential: 予算は来月に決まる 🙂', { subject: 'ana' });
  await owner.ok.post(`/memories/${(await remember('Send the deck', { type: 'task' })).id}/complete`);
  await owner.ok.post(`/memories/${(await remember('The office is in Leeds')).id}/hide`);
  const ended = await remember('The shop opens at nine', {
    occurred_at: '2026-01-05T00:00:00Z',
    metadata: { till: 2 },
  });
  await remember('The shop opens at ten', { supersedes: [ended.id], expires_at: '2999-01-01T00:00:00Z' });
  await remember('Renew the lease', { type: 'commitment', due_at: '2999-01-01T00:00:00Z' });
  await owner.issueKey({ name: 'Support bot', scopes: ['acme'], trusted_for: 'subjects' });
  await owner.ok.post('/webhooks', { url: 'http://localhost:9/hook', events: ['memory.erased'] });
  const lines = [
    'We decided to move the launch to Lisbon.',
    'I prefer email over phone calls.',
    'I will send the contract by Friday.',
    'The shop now opens at eleven.',
  ];
  const session = {
    session_id: 's1',
    scope: 'acme',
    messages: lines.map((content) => ({ role: 'user', content })),
  };
  await key.ok.post('/sessions', session);
  await owner.idle();
  const [approved, rejected] = await owner.all<Candidate>('/memory-candidates');
  await owner.ok.post(`/memory-candidates/${approved?.id}/approve`);
  await owner.ok.post(`/memory-candidates/${rejected?.id}/reject`);
  await key.ok.post('/context', { scopes: ['acme'] });
  await owner.idle();

  const paths = [
    ...['/people', '/scopes', '/scopes/acme/grants', '/keys', '/sources', '/conflicts', '/memories'],
    ...['/memories?is_current=false', `/memories/${edited.id}/history`, `/memories/${edited.id}/recalls`],
    ...['/webhooks', `/memories/${ended.id}/timeline`, '/memories?tag=budget'],
    '/memory-candidates?status=pending_review&status=approved&status=rejected',
  ];
  const lists = Object.fromEntries(
    await Promise.all(paths.map(async (path) => [path, await owner.all(path)] as const)),
  );
  const { head } = await owner.ok.get<{ head: string }>('/audit/verify');
  const snapshot = {
    env,
    workspace: owner.slug,
    email: owner.email,
    key: key.secret,
    session,
    head,
    lists,
    exported: await owner.ok.get('/export'),
  };
  const { code, stderr } = await runVouch(['backup', folder], testEnv({ VOUCH_DATA_DIR: vouch.dataDir }));
  if (code !== 0) throw new Error(stderr);
  writeFileSync(join(folder, 'answers.json'), `${JSON.stringify(snapshot, null, 2)}\n`);
} finally {
  await vouch.dispose();
}
