import { createRequire } from 'node:module';
import { readFileSync } from 'node:fs';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished } from 'vitest';
import {
  chromiumPath,
  DESKTOP,
  launchBrowser,
  loaded,
  NO_CHROMIUM,
  signedInPage,
} from '../../testing/browser.js';
import type { PersonClient } from '../../testing/e2e/index.js';

export { loaded, PHONE } from '../../testing/browser.js';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

let browser: Browser;

/** A suite with one Chromium for all of its tests. */
export function inBrowser(name: string, tests: () => void) {
  if (!chromiumPath) console.warn(`Skipping "${name}": ${NO_CHROMIUM}`);
  describe.skipIf(!chromiumPath)(name, () => {
    beforeAll(async () => {
      browser = await launchBrowser();
    });
    afterAll(() => browser?.close());
    tests();
  });
}

/** Any test fails if its page throws, breaks the content security policy or asks another origin for anything. */
function watch(page: Page, origins: string[]) {
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('dialog', (dialog) => faults.push(`A script ran: ${dialog.message()}`));
  page.on('console', (message) => {
    if (/Content.Security.Policy/i.test(message.text())) faults.push(message.text());
  });
  page.on('request', (request) => {
    if (!origins.includes(new URL(request.url()).origin)) faults.push(`Asked for ${request.url()}`);
  });
  onTestFinished(async () => {
    await page.context().close();
    expect(faults).toEqual([]);
  });
  return page;
}

export async function open(person: PersonClient, path: string, options?: BrowserContextOptions) {
  const page = watch(await signedInPage(browser, person, { reducedMotion: 'reduce', ...options }), [
    person.url,
  ]);
  await page.goto(path);
  return page;
}

export async function openSignedOut(url: string, alsoAllowed: string[] = []) {
  const page = watch(await browser.newPage(DESKTOP), [new URL(url).origin, ...alsoAllowed]);
  await page.goto(url);
  return page;
}

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
export const field = (page: Page, name: string) => page.getByLabel(new RegExp(`^${name}( \\*)?$`));
export const sees = (page: Page, text: string | RegExp) =>
  page.getByText(text).filter({ visible: true }).first().waitFor();

/** Moves within the application, without loading it again. */
export async function visit(page: Page, path: string) {
  await page.evaluate((path) => history.pushState(null, '', path), path);
  await loaded(page);
}

export async function seriousFindings(page: Page): Promise<string[]> {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 200)} ${failureSummary}`),
    );
}
