import { expect, it } from 'vitest';
import { Client, newWorkspace } from '../../testing/e2e/index.js';
import { approve, propose, remember } from '../governance/steps.js';
import { button, field, inBrowser, open, sees } from './browser.js';

const poll = (read) => expect.poll(read, { timeout: 15_000 });

inBrowser('who did this', () => {
  it('U1 names everyone in the audit log, and keeps its filters', async () => {
    const owner = await newWorkspace();
    const editor = await owner.addPerson('editor', { name: 'Edith' });
    const keys = [await owner.issueKey({ name: 'Claude' }), await owner.issueKey({ name: 'Claude' })];
    const { memory } = await approve(
      editor,
      await propose(keys[0], 'Lunch is at noon', { scope: 'general' }),
    );
    await propose(keys[1], 'The lift is slow');
    await owner.ok.patch(`/people/${editor.id}`, { name: 'Edith', role: 'editor', email: editor.email });
    await owner.ok.patch(`/people/${editor.id}`, { name: 'Edith', role: 'va' });
    await owner.ok.delete(`/people/${editor.id}`);
    await owner.idle();
    expect(await owner.all('/audit?action=person.updated')).toMatchObject([
      { details: { fields: ['role'] } },
    ]);

    const page = await open(owner, '/audit', { timezoneId: 'UTC' });
    const row = (name) => page.getByRole('row', { name });
    const rows = () => page.locator('tbody tr').count();
    await row(/Person removed.*Edith.*Olive Owner/).waitFor();
    expect(await row(/Memory indexed/).count()).toBe(0);
    await page.getByLabel('bookkeeping').check();
    await row(/Memory indexed/).waitFor();

    await page.getByRole('combobox', { name: 'What' }).selectOption('Reviews');
    await poll(rows).toBe(3);
    for (const { id } of keys)
      await row(`Claude (key of Olive Owner) · ${id.slice(-6)}`)
        .first()
        .waitFor();
    await row(/Memory approved.*Edith \(removed\)/)
      .getByRole('link')
      .click();
    await sees(page, 'Who did what');
    await page.goBack();
    await poll(rows).toBe(3);

    await field(page, 'Memory').fill(`${owner.url}/memories/${memory.id}`);
    await poll(rows).toBe(1);
    const day = (later) =>
      new Date(Date.parse(memory.created_at) + later * 86_400_000).toISOString().slice(0, 10);
    for (const [from, to, found] of [
      [-1, -1, 0],
      [0, 0, 1],
      [1, 1, 0],
    ]) {
      await field(page, 'From').fill(day(from));
      await field(page, 'To').fill(day(to));
      await (found ? row(/Memory approved/).waitFor() : sees(page, 'No such entries'));
    }
  });

  it("A10 U4 issues a key within its person's scopes, keeps it on a second Enter, and retracts its session", async () => {
    const owner = await newWorkspace();
    const va = await owner.addPerson('va', { name: 'Vera' });
    for (const slug of ['acme', 'globex', 'unshared']) await owner.addScope(slug);
    await owner.grant('acme', va, 'read');
    await owner.grant('globex', va);
    const page = await open(owner, '/agents/new', { permissions: ['clipboard-read', 'clipboard-write'] });
    const scopes = page.getByRole('dialog').getByLabel('Scopes').first();
    const option = (name) => page.getByRole('option', { name, exact: true });

    await scopes.click();
    await option('unshared').click();
    await field(page, 'Name').fill('Desk');
    await page.getByLabel('Acts for').selectOption({ label: 'Vera' });
    await scopes.click();
    for (const slug of ['acme', 'globex']) await option(slug).click();
    expect(await option('unshared').count()).toBe(0);
    await field(page, 'Name').press('Enter');
    await page.locator('button:focus', { hasText: 'Copy the key' }).waitFor();
    await page.keyboard.press('Enter');
    await sees(page, 'Copied');

    const key = new Client(owner.url, await page.evaluate(() => navigator.clipboard.readText()));
    await page.getByRole('dialog').getByRole('tab', { name: 'curl' }).click();
    const snippet = await page.getByRole('dialog').getByRole('tabpanel').textContent();
    const [, route, body] = /api\/v1(\S+).*-d '(.*)'/s.exec(snippet);
    expect((await key.ok.post(route, body)).candidate.scope).toBe('globex');

    await propose(key, 'The lift is slow', { scope: 'globex', session_id: 'chat' });
    await remember(owner, 'Lunch is at noon', { session_id: 'chat' });
    await page.goto('/agents');
    await sees(page, 'last used');
    await button(page, 'Retract a session').click();
    await field(page, 'Session').fill('chat');
    await button(page, 'Retract').click();
    await sees(page, 'Several senders have used this session id');
    await page.getByLabel('Whose').selectOption({ label: 'Desk (key of Vera)' });
    await button(page, 'Retract').click();
    await sees(page, '0 memories hidden, 0 memories reverted, 1 proposal rejected');
  });
});
