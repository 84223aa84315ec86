import { countTokens } from 'gpt-tokenizer/encoding/cl100k_base';
import { describe, expect, it } from 'vitest';
import { eventually, newWorkspace } from '../../testing/e2e/index.js';
import { BUDGET, contentsOf, daysAgo, EMAILS, found, OUTAGE, store } from './recall.js';

const reasonsOf = ({ items }) => items.map(({ memory, reason }) => [reason, memory.content]);

describe('context', () => {
  it('R4 holds every hot memory whatever the topic or budget, then what is relevant', async () => {
    const owner = await newWorkspace();
    await store(owner, [
      { content: EMAILS, tier: 'hot' },
      { content: BUDGET, occurred_at: '2026-03-01' },
      OUTAGE,
    ]);
    await owner.idle();

    const context = await owner.ok.post('/context', { query: 'marketing spend' });
    expect(reasonsOf(context)).toEqual([
      ['hot', EMAILS],
      ['relevant', BUDGET],
    ]);
    expect(context.text).toContain(
      `\n- [2026-03-01 | general | Olive Owner | fact] ${BUDGET}\n</vouch-memory>`,
    );
    expect(context).toMatchObject({ tokens: countTokens(context.text), degraded: false });

    const tight = await owner.ok.post('/context', { query: 'marketing spend', max_tokens: 0 });
    expect(reasonsOf(tight)).toEqual([['hot', EMAILS]]);
  });

  it('R4 A8 holds the hot memories of a client only where that scope is covered', async () => {
    const owner = await newWorkspace();
    await owner.addScope('acme');
    await store(owner, [{ content: EMAILS, scope: 'acme' }, OUTAGE], { tier: 'hot' });
    expect(contentsOf(await owner.ok.post('/context', {}))).toEqual([OUTAGE]);
    expect(contentsOf(await owner.ok.post('/context', { scopes: ['acme'] }))).toEqual([EMAILS]);
  });

  it('R4 fills the budget and no more, with warm before cold and no near-repeats', async () => {
    const owner = await newWorkspace();
    const [warm, cold] = [
      'The spring newsletter had a good open rate.',
      'The autumn newsletter had a good open rate.',
    ];
    const invoices = Array.from({ length: 30 }, (_, n) => `Invoice ${n} was paid.`);
    await store(owner, [warm, { content: cold, tier: 'cold' }, BUDGET, 'Q3 ad budget: $40,000', ...invoices]);

    const full = await owner.ok.post('/context', { query: 'invoice', max_tokens: 300 });
    expect(countTokens(full.text)).toBeLessThanOrEqual(300);
    expect(countTokens(full.text)).toBeGreaterThan(250);
    await owner.idle();
    expect(contentsOf(await owner.ok.post('/context', { query: 'newsletter open rate' }))).toEqual([
      warm,
      cold,
    ]);
    const budgets = contentsOf(await owner.ok.post('/context', { query: 'ad budget' }));
    expect(budgets.filter((content) => content.includes('budget'))).toHaveLength(1);
  });

  it("R4 holds the subject's latest memories when there is no topic yet", async () => {
    const owner = await newWorkspace();
    expect(await owner.ok.post('/context', {})).toMatchObject({ text: '', tokens: 0, items: [] });
    await store(owner, [
      { content: EMAILS, subject: 'ann', occurred_at: daysAgo(1) },
      { content: OUTAGE, subject: 'ann', occurred_at: daysAgo(9) },
      { content: 'Answer in French.', subject: 'bo', tier: 'hot' },
      { content: BUDGET, tier: 'hot' },
    ]);
    expect(reasonsOf(await owner.ok.post('/context', { subject: 'ann' }))).toEqual([
      ['hot', BUDGET],
      ['recent', EMAILS],
      ['recent', OUTAGE],
    ]);
  });

  it('M3 puts the leader of a conflict first and marks both, also in search', async () => {
    const owner = await newWorkspace();
    const va = await owner.addPerson('va');
    const [leading, outranked] = ['The product launch is on Monday.', 'The product launch is on Friday.'];
    await owner.ok.post('/memories', { content: leading, scope: 'general', occurred_at: daysAgo(200) });
    await va.ok.post('/memories', { content: outranked, scope: 'general' });
    await eventually(async () => expect(await owner.all('/conflicts')).toHaveLength(1));

    const { items } = await owner.ok.post('/search', { query: 'launch on Friday' });
    expect(items.map(({ memory }) => [memory.content, memory.conflicts[0].leading])).toEqual([
      [leading, true],
      [outranked, false],
    ]);
    const first = await owner.ok.post('/search', { query: 'Friday', limit: 1 });
    expect(contentsOf(first)).toEqual([leading]);
    expect(await found(owner, { query: 'Friday', cursor: first.next_cursor })).toEqual([outranked]);

    for (const query of ['launch on Friday', undefined]) {
      const { text } = await owner.ok.post('/context', { query });
      expect(text).toMatch(/in conflict, leading\] .*Monday\.\n.*in conflict, outranked\] .*Friday\./);
    }
  });
});
