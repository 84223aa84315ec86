import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, type BrowserContextOptions, chromium, type Page, type Request } from 'playwright-core';
import { PASSWORD, type PersonClient } from './index.js';

export const NO_CHROMIUM =
  'Chromium is not on PATH. Install it, for example with "apt-get install chromium".';
export const DESKTOP = { viewport: { width: 1360, height: 820 } };
export const PHONE = { viewport: { width: 390, height: 800 }, isMobile: true, hasTouch: true };

export const chromiumPath = ['chromium', 'chromium-browser', 'google-chrome']
  .flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)))
  .find((path) => existsSync(path));

/** The system's Chromium, kept from making requests of its own. */
export function launchBrowser(): Promise<Browser> {
  if (!chromiumPath) throw new Error(NO_CHROMIUM);
  return chromium.launch({
    executablePath: chromiumPath,
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  });
}

/** A blank tab of a fresh profile in which this person is signed in. */
export async function signedInPage(
  browser: Browser,
  person: PersonClient,
  options: BrowserContextOptions = {},
) {
  const context = await browser.newContext({ baseURL: person.url, ...DESKTOP, ...options });
  await context.request.post('/auth/session', {
    data: { email: person.email, password: PASSWORD },
    failOnStatusCode: true,
  });
  return context.newPage();
}

/** Opens the inbox, and weighs the dashboard's own files as they cross the wire. The proposals are not counted. */
export async function firstLoadKilobytes(page: Page, waiting: number) {
  const requests: Request[] = [];
  page.on('request', (request) => request.resourceType() === 'fetch' || requests.push(request));
  await page.goto('/inbox');
  await page.getByText(`${waiting.toLocaleString('en')} waiting`).waitFor({ timeout: 120_000 });
  await page.evaluate('document.fonts.ready.then(() => {})');
  const sizes = await Promise.all(requests.map((request) => request.sizes()));
  return sizes.reduce((sum, size) => sum + size.responseBodySize + size.responseHeadersSize, 0) / 1000;
}

export async function loaded(page: Page) {
  await page.getByRole('heading', { level: 1 }).waitFor();
  await page.getByLabel('Loading').first().waitFor({ state: 'detached' });
}
