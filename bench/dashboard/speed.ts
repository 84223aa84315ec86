// What the first load weighs, and how soon an inbox of 1,000 proposals answers keys and scrolling.
import { cpus } from 'node:os';
import type { Page } from 'playwright-core';
import { startVouch, type Workspace } from '../../testing/index.js';
import { percentile } from '../support/index.js';
import { firstLoadKilobytes, launchBrowser, signedInPage } from '../../testing/browser.js';

const AMOUNTS = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [200, 1000];
const PRESSES = 60;
const MOST_KILOBYTES = 300;
/** The usual bound for a response to feel immediate. */
const MOST_MS = 100;

async function propose(owner: Workspace, amount: number) {
  const perKey = 100;
  for (let first = 0; first < amount; first += perKey) {
    const key = await owner.issueKey({ name: `Assistant ${first / perKey + 1}` });
    for (let index = first; index < Math.min(first + perKey, amount); index++) {
      const content = `Order ${index} of customer ${(index * 7919) % 1000} ships from warehouse ${index % 17}.`;
      const session_id = `session-${Math.floor(index / 10)}`;
      await key.ok.post('/memory-candidates', {
        content,
        evidence: content,
        type: 'fact',
        session_id,
        subject: `customer-${index}`,
        scope: 'general',
      });
    }
  }
  await owner.idle();
}

/** From the input event to the end of the next frame, measured inside the page. */
async function responseTimes(page: Page, event: string, act: () => Promise<void>) {
  const times: number[] = [];
  for (let turn = 0; turn < PRESSES; turn++) {
    await page.evaluate(`window.answered = new Promise((resolve) => addEventListener('${event}', ({ timeStamp }) =>
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp))), { once: true, capture: true })), 0`);
    await act();
    times.push(await page.evaluate<number>('window.answered'));
  }
  return times;
}

async function timeInputs(page: Page) {
  const press = (key: string) => responseTimes(page, 'keydown', () => page.keyboard.press(key));
  const times = { move: await press('j'), approve: await press('a') };
  await page.getByRole('listbox').hover();
  let turn = 0;
  const scroll = await responseTimes(page, 'scroll', () => page.mouse.wheel(0, turn++ % 4 < 2 ? -700 : 700));
  return { ...times, scroll };
}

const browser = await launchBrowser();
const vouch = await startVouch();
try {
  console.log(
    `Chromium ${browser.version()} on ${cpus().length} x ${cpus()[0]?.model}, ${PRESSES} inputs each\n`,
  );
  let met = true;
  for (const amount of AMOUNTS) {
    const owner = await vouch.newWorkspace();
    await propose(owner, amount);
    const page = await signedInPage(browser, owner);
    const kilobytes = await firstLoadKilobytes(page, amount);
    met &&= kilobytes < MOST_KILOBYTES;
    console.log(`${amount} proposals: first load ${kilobytes.toFixed(0)} kB (limit ${MOST_KILOBYTES})`);
    for (const [name, times] of Object.entries(await timeInputs(page))) {
      const [p50, p95] = [percentile(times, 0.5), percentile(times, 0.95)];
      met &&= p95 < MOST_MS;
      console.log(
        `  ${name.padEnd(8)} p50 ${p50.toFixed(0)} ms, p95 ${p95.toFixed(0)} ms (limit ${MOST_MS})`,
      );
    }
    await page.context().close();
    await owner.idle();
  }
  if (!met) process.exitCode = 1;
} finally {
  await browser.close();
  await vouch.dispose();
}
