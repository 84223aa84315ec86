import { expect, it } from 'vitest';
import { firstLoadKilobytes } from '../../testing/browser.js';
import { eventually, newWorkspace } from '../../testing/e2e/index.js';
import { button, field, inBrowser, open, PHONE, sees } from './browser.js';

async function proposeAll(key, session_id, contents) {
  const candidates = [];
  for (const content of contents) {
    const proposal = {
      content,
      session_id,
      scope: 'general',
      type: 'fact',
      confidence: 0.9,
      evidence: `They said: ${content}`,
    };
    candidates.push((await key.ok.post('/memory-candidates', proposal)).candidate);
  }
  return candidates;
}

const reviewed = (owner, { id }, status) =>
  eventually(async () => {
    const candidate = await owner.ok.get(`/memory-candidates/${id}`);
    expect(candidate.status).toBe(status);
    return candidate.memory_id ? owner.ok.get(`/memories/${candidate.memory_id}`) : candidate;
  });

const shows = (page, text) =>
  page.getByRole('region', { name: 'Proposal' }).getByText(text, { exact: true }).first().waitFor();

inBrowser('the inbox', () => {
  it('P4 P5 P7 is cleared by keyboard alone', async () => {
    const owner = await newWorkspace();
    await owner.addScope('northwind');
    const { memory: old } = await owner.ok.post('/memories', {
      content: 'The office closes at six on Fridays.',
      scope: 'general',
    });
    const key = await owner.issueKey({ name: 'Claude' });
    const bulk = await proposeAll(key, 'earlier', [
      'The lift is serviced in May.',
      'Parking costs four euros.',
      'Guests sign the visitor book.',
    ]);
    const [plain, reworded, moved, superseding, rejected] = await proposeAll(key, 'later', [
      'Invoices go out monthly.',
      'The logo is blue.',
      'Deliveries arrive at the back door.',
      'The office closes at six on Fridays now.',
      'Someone likes biscuits.',
    ]);
    const page = await open(owner, '/');
    const { keyboard } = page;

    await sees(page, '8 waiting');
    await shows(page, 'They said: Invoices go out monthly.');
    for (const detail of ['Fact', 'Claude', 'Olive Owner', 'later', '90%']) await shows(page, detail);
    await keyboard.press('a');
    await sees(page, '7 waiting');
    expect(await reviewed(owner, plain, 'approved')).toMatchObject({
      content: plain.content,
      scope: 'general',
    });

    await keyboard.press('e');
    await keyboard.type(' And the background is sand.');
    await keyboard.press('Control+Enter');
    expect((await reviewed(owner, reworded, 'approved')).content).toBe(
      'The logo is blue. And the background is sand.',
    );

    await shows(page, moved.content);
    await keyboard.type('snorth\na');
    expect((await reviewed(owner, moved, 'approved')).scope).toBe('northwind');

    expect(
      await page.getByRole('region', { name: 'Already known' }).locator('ins').allTextContents(),
    ).toEqual(['now']);
    await keyboard.type('u\na');
    expect((await reviewed(owner, superseding, 'approved')).id).not.toBe(old.id);
    expect((await owner.ok.get(`/memories/${old.id}`)).is_current).toBe(false);

    await keyboard.type('rz');
    await shows(page, rejected.content);
    await sees(page, '4 waiting');
    await reviewed(owner, rejected, 'pending_review');
    await keyboard.press('r');
    await sees(page, '3 waiting');

    await keyboard.press('x');
    await keyboard.press('Shift+J');
    await sees(page, '2 proposals selected');
    await keyboard.press('Shift+X');
    await sees(page, '3 proposals selected');
    await keyboard.press('a');
    await sees(page, 'All clear');
    for (const candidate of bulk) await reviewed(owner, candidate, 'approved');
    expect((await reviewed(owner, rejected, 'rejected')).content).toBeNull();

    await proposeAll(key, 'latest', ['The canteen opens at noon.']);
    await sees(page, '1 waiting');
  });

  it('opens a review_url, keeps a wording that was refused, and sends a held rejection as the page closes', async () => {
    const owner = await newWorkspace();
    const [first, second] = await proposeAll(await owner.issueKey(), 'one', [
      'Rent is due on the third.',
      'The boiler is new.',
    ]);
    const page = await open(owner, second.review_url);
    await shows(page, second.content);

    await page.keyboard.press('e');
    const tooLong = 'A boiler. '.repeat(1100);
    await field(page, 'Wording').fill(tooLong);
    await button(page, 'Approve as edited').click();
    await page.getByRole('alert').getByText('10,000').waitFor();
    expect(await field(page, 'Wording').inputValue()).toBe(tooLong);
    await button(page, 'Discard').click();

    await page.route('**/memory-candidates/review', (route) => route.abort(), { times: 1 });
    await page.keyboard.press('a');
    await sees(page, '1 review did not go through');
    await sees(page, '2 waiting');

    await shows(page, first.content);
    await page.keyboard.press('r');
    await page.goto('about:blank');
    await reviewed(owner, first, 'rejected');
    await page.goto(first.review_url);
    await sees(page, 'This proposal was rejected');
  });

  it('loads in under 300 kB and is reviewed by touch on a phone', async () => {
    const owner = await newWorkspace();
    const [first, second] = await proposeAll(await owner.issueKey(), 'one', [
      'Rent is due on the third.',
      'The boiler is new.',
    ]);
    const page = await open(owner, 'about:blank', PHONE);
    expect(await firstLoadKilobytes(page, 2)).toSatisfy((size) => size > 100 && size < 300);
    await page.getByRole('option', { name: first.content }).tap();
    await button(page, 'Approve').tap();
    await shows(page, second.content);
    await reviewed(owner, first, 'approved');
  });

  it('shows a first visitor how to connect an assistant, with a key that works', async () => {
    const owner = await newWorkspace();
    const page = await open(owner, '/');
    await sees(page, 'Connect your first assistant');
    await page.getByRole('link', { name: 'Issue a key' }).click();
    await field(page, 'Name').fill('Cursor');
    await button(page, 'Issue the key').click();
    const dialog = page.getByRole('dialog', { name: 'The key for Cursor' });
    await dialog.getByRole('tab', { name: 'Cursor' }).click();
    const { url, headers } = JSON.parse(await dialog.getByRole('tabpanel').locator('pre').innerText())
      .mcpServers.vouch;
    expect(url).toBe(`${owner.url}/mcp`);
    expect((await owner.get('/me', headers)).body.key).toMatchObject({ name: 'Cursor', trusted: false });
  });
});
