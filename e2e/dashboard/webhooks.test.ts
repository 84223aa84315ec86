import { expect, it } from 'vitest';
import { eventually, newWorkspace } from '../../testing/e2e/index.js';
import { propose } from '../governance/steps.js';
import { answering, receiverFor } from '../webhooks/steps.js';
import { button, field, inBrowser, open, sees, seriousFindings } from './browser.js';

inBrowser('the webhooks page', () => {
  it('P11 adds a webhook, shows its deliveries, tests it and removes it', async () => {
    const owner = await newWorkspace();
    const receiver = await receiverFor(owner, answering(503, { 'retry-after': '600' }));
    const page = await open(owner, '/webhooks');
    await button(page, 'Add a webhook').click();
    await field(page, 'Format').selectOption('standard');
    await field(page, 'Address').fill(`http://127.0.0.1:${receiver.port}/`);
    await button(page, 'Add the webhook').click();
    await sees(page, 'The address leads to a loopback or private address.');
    await field(page, 'Address').fill(receiver.url);
    await button(page, 'Add the webhook').click();
    await sees(page, /^whsec_/);
    await button(page, 'Done').click();

    await propose(await owner.issueKey(), 'The lift is slow');
    await eventually(async () => (await owner.all('/webhooks'))[0].last_delivery);
    await button(page, 'Send a test').click();
    for (const text of ['The test did not arrive', 'Failing', 'Retrying', /next attempt .* answered 503/])
      await sees(page, text);
    expect(await seriousFindings(page)).toEqual([]);

    receiver.respond = answering(200);
    await button(page, 'Send a test').click();
    for (const text of ['The test arrived.', 'Working', 'Delivered']) await sees(page, text);

    await button(page, 'Remove').click();
    await button(page, 'Remove the webhook').click();
    await sees(page, 'No webhooks yet');
  });
});
