import { afterAll, beforeAll, expect, it } from 'vitest';
import { freePort, OWNER, startCluster } from '../../testing/e2e/index.js';
import { button, field, inBrowser, openSignedOut, sees } from './browser.js';
import { CLIENT, startProvider } from './provider.js';

inBrowser('company sign-in', () => {
  let cluster, issuer, stopProvider, whileProviderWasDown;

  beforeAll(async () => {
    // Not 127.0.0.1, so that to the browser the provider is another site.
    issuer = `http://localhost:${await freePort()}`;
    const env = {
      VOUCH_OIDC_ISSUER: issuer,
      VOUCH_OIDC_CLIENT_ID: CLIENT.client_id,
      VOUCH_OIDC_CLIENT_SECRET: CLIENT.client_secret,
    };
    cluster = await startCluster({ services: ['governance', 'gateway'], env });
    whileProviderWasDown = await fetch(`${cluster.url}/auth/oidc/start`, { redirect: 'manual' });
    stopProvider = await startProvider(issuer, `${cluster.url}/auth/oidc/callback`);
  });

  afterAll(async () => {
    stopProvider?.();
    await cluster?.dispose();
  });

  async function goToProvider(path = '/') {
    const page = await openSignedOut(cluster.url + path, [issuer]);
    await button(page, 'Continue with your company account').click();
    await field(page, 'Account').waitFor();
    return page;
  }

  async function logIn(page, email) {
    await field(page, 'Account').fill(email);
    await button(page, 'Log in').click();
    return page;
  }

  it('lets in invited people with a verified address, and nobody else', async () => {
    const owner = await goToProvider('/people');
    // Nothing of the attempt is in the gateway, so another replica could finish it too.
    await cluster.service('gateway').kill();
    await cluster.start();
    await logIn(owner, OWNER.email.toUpperCase());
    for (const name of ['invited', 'unverified']) {
      await button(owner, 'Add a person').click();
      await field(owner, 'Name').fill(name);
      await field(owner, 'Email').fill(`${name}@example.com`);
      await button(owner, 'Add').click();
      await button(owner, `Edit ${name}`).waitFor();
    }

    const invited = await logIn(await goToProvider(), 'invited@example.com');
    await invited.getByRole('button', { name: 'invited Editor' }).waitFor();

    for (const [email, reason] of [
      ['stranger@example.com', 'has not been invited'],
      ['unverified@example.com', 'has not verified'],
    ]) {
      const page = await logIn(await goToProvider(), email);
      await sees(page, reason);
      expect((await page.request.get(`${cluster.url}/api/v1/me`)).status()).toBe(401);
    }
  });

  it('refuses an attempt that this browser did not begin, and says so when the provider declines', async () => {
    const page = await goToProvider();
    await button(page, 'Cancel').click();
    await sees(page, 'Your provider did not sign you in');

    await button(page, 'Continue with your company account').click();
    await field(page, 'Account').waitFor();
    await page.request.get(`${cluster.url}/auth/oidc/start`, { maxRedirects: 0 });
    await logIn(page, OWNER.email);
    await sees(page, 'was begun in another browser');
    expect((await page.request.get(`${cluster.url}/api/v1/me`)).status()).toBe(401);
  });

  it('turns passwords off', async () => {
    const page = await openSignedOut(cluster.url);
    await sees(page, 'Continue with your company account');
    expect(await field(page, 'Password').count()).toBe(0);
    expect((await page.request.post(`${cluster.url}/auth/session`, { data: OWNER })).status()).toBe(403);
  });

  it('starts while the provider is down, and says so at sign-in', () => {
    expect(whileProviderWasDown.headers.get('location')).toContain('/sign-in?error=unavailable');
    expect(cluster.log()).toContain('ECONNREFUSED');
  });
});
