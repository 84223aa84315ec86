import { readFile } from 'node:fs/promises';
import { expect, it } from 'vitest';
import { newWorkspace } from '../../testing/e2e/index.js';
import { contents, propose, remember } from '../governance/steps.js';
import { button, field, inBrowser, open, sees, visit } from './browser.js';

const ANN = '../<b>ann</b>?&%41 +é';

inBrowser('end users', () => {
  it('M6 the owner finds one, reads, exports and erases what is remembered', async () => {
    const owner = await newWorkspace();
    await remember(owner, 'Is allergic to peanuts', { subject: ANN });
    await remember(owner, 'Likes boats', { subject: 'bob' });
    await propose(await owner.issueKey(), 'Likes bikes', { subject: 'eve' });

    const page = await open(owner, '/end-users');
    await sees(page, 'bob');
    await field(page, 'Find an end user').fill('ANN');
    await page.getByRole('link', { name: 'bob' }).waitFor({ state: 'detached' });
    await page.getByRole('link', { name: ANN }).click();
    await sees(page, 'Is allergic to peanuts');

    const [file] = await Promise.all([page.waitForEvent('download'), button(page, 'Export').click()]);
    expect(JSON.parse(await readFile(await file.path(), 'utf8'))).toMatchObject({ subject: ANN });

    const erase = async (outcome) => {
      await button(page, 'Erase').click();
      await button(page, 'Erase for good').click();
      await sees(page, outcome);
    };
    await erase('Erased 1 memory, 0 proposals');
    await page.getByRole('link', { name: ANN }).waitFor({ state: 'detached' });
    expect(contents(await owner.all('/memories'))).toEqual(['Likes boats']);

    await field(page, 'Find an end user').fill('eve');
    await page.getByRole('link', { name: 'Open this exact id' }).click();
    await erase('Erased 0 memories, 1 proposal');
    await page.getByRole('link', { name: /^Inbox/ }).click();
    await page.getByText('Likes bikes').first().waitFor({ state: 'detached' });

    await visit(page, '/agents/new');
    await field(page, 'Name').fill('Support bot');
    await field(page, 'Trusted for').selectOption('subjects');
    await field(page, 'May erase end users').check();
    await button(page, 'Issue the key').click();
    await button(page, 'Done').click();
    await sees(page, 'writes without review about end users');
    await sees(page, 'erases end users');
  });

  it('A3 an editor reads, and is offered neither export nor erasure', async () => {
    const owner = await newWorkspace();
    await remember(owner, 'Likes boats', { subject: 'bob', scope: 'general' });
    const page = await open(await owner.addPerson('editor'), '/end-users?subject=bob');
    await sees(page, 'Likes boats');
    expect(await page.getByRole('button', { name: /Export|Erase/ }).count()).toBe(0);
  });
});
