import { expect, it } from 'vitest';
import { eventually, newWorkspace } from '../../testing/e2e/index.js';
import { session } from '../governance/steps.js';
import { button, field, inBrowser, open, sees, seriousFindings, visit } from './browser.js';

inBrowser('sensitivity', () => {
  it('G4 is told by the note box, and shown in rows and briefs', async () => {
    const owner = await newWorkspace();
    const page = await open(owner, '/memories?scope=general');
    await field(page, 'Note').fill('Do not tell the client that we decided to outsource');
    await page.keyboard.press('Control+Enter');
    await sees(page, 'It is internal, so it stays out of handoffs.');
    await page.getByRole('listitem').getByText('Internal', { exact: true }).waitFor();

    await owner.ok.post('/memories', {
      content: 'Internal note: we drop print',
      type: 'decision',
      scope: 'general',
    });
    await visit(page, '/briefs?scope=general');
    await page.emulateMedia({ media: 'print' });
    await page.getByRole('article').getByText('Internal', { exact: true }).first().waitFor();
  });

  it('G4 is explained to a reviewer, who can lower it', async () => {
    const owner = await newWorkspace();
    await owner.ok.post(
      '/sessions',
      session('call', ['This stays between us.', 'We decided to move the Pellam launch to 9 May.']),
    );
    await owner.idle();
    const proposal = (await owner.all('/memory-candidates')).find(({ content }) =>
      content.includes('Pellam'),
    );
    const page = await open(owner, proposal.review_url);
    await sees(page, 'Everything from this call or document is internal');
    expect(proposal.evidence.at(-1).quote).toBe('This stays between us.');
    await page.locator('blockquote', { hasText: 'This stays between us.' }).waitFor();
    expect(await seriousFindings(page)).toEqual([]);
    await field(page, 'Sensitivity').selectOption('open');
    await button(page, 'Approve').click();
    const memory = await eventually(async () => (await owner.all('/memories'))[0]);
    expect(memory).toMatchObject({ sensitivity: 'open', flags: [] });
  });
});
