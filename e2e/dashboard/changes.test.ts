import { expect, it } from 'vitest';
import { eventually, newWorkspace } from '../../testing/e2e/index.js';
import { proposeChange, RENT, storeFact } from '../../testing/e2e/changes.js';
import { button, field, inBrowser, open, sees, seriousFindings, visit } from './browser.js';

const replaced = (page) => page.getByRole('region', { name: 'Replaces' });
const tick = (page) => replaced(page).getByRole('checkbox');
const reread = (owner, { id }) => owner.ok.get(`/memories/${id}`);
const approved = (owner, { id }) =>
  eventually(async () => {
    const { memory_id } = await owner.ok.get(`/memory-candidates/${id}`);
    return memory_id && reread(owner, { id: memory_id });
  });

async function withRent() {
  const owner = await newWorkspace();
  return { owner, old: await storeFact(owner, RENT.old) };
}

inBrowser('facts that change', () => {
  it('T1 shows a change, approves both halves with one key, and then shows the next change to it', async () => {
    const { owner, old } = await withRent();
    const first = await proposeChange(owner, RENT.new);
    const second = await proposeChange(owner, RENT.newest);
    const page = await open(owner, first.review_url);

    await replaced(page).getByText('In General').waitFor();
    expect(await replaced(page).locator('del, ins').allTextContents()).toEqual(['3,000', '3,400']);
    expect(await tick(page).isChecked()).toBe(true);
    expect(await page.getByRole('option').getByText('Change', { exact: true }).count()).toBe(2);
    await page.keyboard.press('a');
    const successor = await approved(owner, first);
    expect(await reread(owner, old)).toMatchObject({ is_current: false, superseded_by: successor.id });

    await replaced(page).locator('del', { hasText: '3,400' }).waitFor();
    await button(page, 'Approve and supersede').click();
    expect((await approved(owner, second)).supersedes).toEqual([successor.id]);
  });

  it('T3 warns that the team would lose a fact, and files the new one in its scope', async () => {
    const { owner, old } = await withRent();
    const proposal = await proposeChange(owner, RENT.new, { scope: 'personal' });
    const page = await open(owner, '/inbox');

    await sees(page, 'Readers of General would lose this fact: the new one goes in Personal.');
    expect(await tick(page).isChecked()).toBe(false);
    expect(await seriousFindings(page)).toEqual([]);
    await button(page, 'File in General instead').click();
    expect([await tick(page).isChecked(), await page.getByRole('note').count()]).toEqual([true, 0]);
    await page.keyboard.press('a');
    expect(await approved(owner, proposal)).toMatchObject({ scope: 'general', supersedes: [old.id] });
  });

  it('T3 ends a fact for everyone only when the reviewer ticks it under the warning', async () => {
    const { owner, old } = await withRent();
    const unticked = await proposeChange(owner, RENT.new, { subject: 'dana' });
    const ticked = await proposeChange(owner, RENT.newest, { subject: 'lee' });
    const page = await open(owner, unticked.review_url);

    await sees(page, 'It would end for everyone, and the new one is only about dana.');
    await page.keyboard.press('a');
    await approved(owner, unticked);
    expect((await reread(owner, old)).is_current).toBe(true);

    await sees(page, 'only about lee.');
    await tick(page).check();
    await page.keyboard.press('a');
    expect((await approved(owner, ticked)).supersedes).toEqual([old.id]);
  });

  it('T1 T3 says what a bulk approval ends, and ends nothing that it did not show', async () => {
    const { owner, old } = await withRent();
    const fee = await storeFact(owner, 'The parking fee is 4 euros a day.');
    const key = await owner.issueKey();
    const late = { content: 'The demo room seats 20 people.', scope: 'general' };
    const { candidate: seats } = await key.ok.post('/memory-candidates', late);
    const rent = await proposeChange(owner, RENT.new);
    await proposeChange(owner, 'The parking fee is 6 euros a day.', { scope: 'personal' });
    const page = await open(owner, '/inbox');

    await sees(page, '3 waiting');
    await page.keyboard.press('Control+a');
    await page.keyboard.press('a');
    const dialog = page.getByRole('dialog', { name: 'Approving 3 proposals ends 1 memory' });
    await dialog.getByText('1 outdated memory stays current').waitFor();
    expect(await dialog.locator('del').allTextContents()).toEqual(['3,000']);

    const room = await storeFact(owner, 'The demo room seats 12 people.');
    await eventually(async () => (await owner.ok.get(`/memory-candidates/${seats.id}`)).replaces.length > 0);
    await (await owner.issueKey()).ok.post('/memory-candidates', { content: 'The logo is blue.' });
    await sees(page, '4 waiting');
    await dialog.getByRole('button', { name: 'Approve and supersede' }).click();
    expect((await approved(owner, rent)).supersedes).toEqual([old.id]);
    for (const memory of [fee, room]) expect((await reread(owner, memory)).is_current).toBe(true);
  });

  it('T4 T5 shows a timeline, and restores a superseded memory', async () => {
    const { owner, old } = await withRent();
    await storeFact(owner, RENT.new, { supersedes: [old.id], occurred_at: '2025-06-15T12:00:00Z' });
    const page = await open(owner, `/memories/${old.id}`, { timezoneId: 'UTC' });

    await sees(page, `This held until Jun 15, 2025. It was replaced by: ${RENT.new}`);
    const timeline = page.getByRole('region', { name: 'Timeline' }).getByRole('listitem');
    await timeline.first().waitFor();
    expect(await timeline.allTextContents()).toEqual([
      expect.stringMatching(/3,000.*This memory.*Mar 10, 2024 to Jun 15, 2025/),
      expect.stringMatching(/3,400.*Since Jun 15, 2025/),
    ]);
    expect(await seriousFindings(page)).toEqual([]);
    await button(page, 'Restore').click();
    await sees(page, 'Restored by');
    expect(await reread(owner, old)).toMatchObject({ is_current: true, valid_until: null });
  });

  it('T6 T7 shows what is overdue, and edits a due date and an expiry', async () => {
    const owner = await newWorkspace();
    const note = { content: 'Send the media plan.', type: 'commitment', due_at: '2020-05-04' };
    const { candidate } = await (await owner.issueKey()).ok.post('/memories', note);
    const page = await open(owner, '/inbox', { timezoneId: 'America/Los_Angeles' });

    await page.getByRole('option').getByText('Overdue since May 4, 2020').waitFor();
    await page.keyboard.press('e');
    await field(page, 'Due').fill('2020-05-11');
    await button(page, 'Approve as edited').click();
    const memory = await approved(owner, candidate);
    await visit(page, '/memories');
    await sees(page, 'Overdue since May 11, 2020');

    await visit(page, `/memories/${memory.id}`);
    await button(page, 'Edit').click();
    await field(page, 'Due').fill('2999-01-02');
    await field(page, 'Expires after').fill('2999-02-03');
    await button(page, 'Save').click();
    await sees(page, 'Due Jan 2, 2999');
    await button(page, 'Edit').click();
    await field(page, 'Due').fill('');
    await button(page, 'Save').click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    expect(await reread(owner, memory)).toMatchObject({
      due_at: null,
      expires_at: '2999-02-03T23:59:59.000Z',
    });
  });
});
