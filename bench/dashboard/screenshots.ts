// Photographs every page at two widths and in both themes, for a person to look over.
import { startVouch } from '../../testing/index.js';
import { DESKTOP, launchBrowser, loaded, PHONE, signedInPage } from '../../testing/browser.js';
import { fillWithSample } from './sample.js';

const FOLDER = 'test-results/screenshots';

const browser = await launchBrowser();
const vouch = await startVouch();
try {
  const owner = await vouch.newWorkspace('brandt-studio');
  const { pages } = await fillWithSample(owner);
  for (const [device, options] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
    for (const colorScheme of ['light', 'dark'] as const) {
      const page = await signedInPage(browser, owner, { ...options, colorScheme, deviceScaleFactor: 1.5 });
      for (const [name, path] of Object.entries({ ...pages, 'sign-in': '/sign-in' })) {
        if (name === 'sign-in') await page.context().clearCookies();
        await page.goto(path);
        await loaded(page);
        await page.screenshot({ path: `${FOLDER}/${name}-${device}-${colorScheme}.png` });
      }
      await page.context().close();
    }
  }
  console.log(`The pictures are in ${FOLDER}.`);
} finally {
  await browser.close();
  await vouch.dispose();
}
