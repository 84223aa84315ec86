import { describe, expect, it } from 'vitest';
import { newWorkspace, PASSWORD, signIn, stack } from '../../testing/e2e/index.js';
import { button, field, inBrowser, open, openSignedOut, sees, seriousFindings } from './browser.js';

const postSession = (body, type = 'application/json') =>
  fetch(`${stack.url}/auth/session`, {
    method: 'POST',
    headers: { 'content-type': type },
    body: JSON.stringify(body),
  });

async function sessionOf({ email }) {
  const [setCookie] = (await postSession({ email, password: PASSWORD })).headers.getSetCookie();
  const cookie = setCookie.split(';')[0];
  const { csrf_token } = await (await fetch(`${stack.url}/auth/session`, { headers: { cookie } })).json();
  return { setCookie, cookie, csrf: { cookie, 'x-csrf-token': csrf_token } };
}

describe('the session cookie', () => {
  it("is HttpOnly, and writes only together with its own session's CSRF token", async () => {
    const owner = await newWorkspace();
    const { setCookie, cookie, csrf } = await sessionOf(owner);
    const other = await sessionOf(owner);
    const write = async (headers) =>
      (await stack.anonymous.post('/memories', { content: 'The door code changes in June.' }, headers))
        .status;
    const read = async (headers) => (await stack.anonymous.get('/me', headers)).status;

    expect(setCookie).toMatch(/; HttpOnly; SameSite=Lax/);
    expect(await write({ cookie })).toBe(403);
    expect(await write({ ...other.csrf, cookie })).toBe(403);
    expect(await read({ cookie, 'sec-fetch-site': 'cross-site' })).toBe(403);
    expect(await read({ cookie: `${cookie}x` })).toBe(401);
    expect(await read({ cookie: 'broken=%E0%A4%A; =; ;' })).toBe(401);
    expect(await read({ cookie })).toBe(200);
    expect(await write(csrf)).toBe(201);
  });

  it('is dead once signed out, which another site cannot do', async () => {
    const { cookie, csrf } = await sessionOf(await newWorkspace());
    const signOut = (headers) => fetch(`${stack.url}/auth/session`, { method: 'DELETE', headers });
    expect((await signOut({ cookie })).status).toBe(403);
    expect((await signOut(csrf)).headers.get('set-cookie')).toContain('Max-Age=0');
    expect((await stack.anonymous.get('/me', csrf)).status).toBe(401);
  });

  it('is not given for a wrong password, a bad body or what a form on another site can send', async () => {
    const { email } = await newWorkspace();
    const answers = await Promise.all([
      postSession({ email, password: 'not the password' }),
      postSession([]),
      postSession({ email, password: PASSWORD }, 'text/plain'),
    ]);
    expect(answers.map(({ status, headers }) => [status, headers.get('set-cookie')])).toEqual([
      [401, null],
      [400, null],
      [400, null],
    ]);
  });
});

describe("the dashboard's files", () => {
  it('come with a strict policy, precompressed and cached', async () => {
    const page = await fetch(`${stack.url}/inbox/any`);
    expect(page.headers.get('content-security-policy')).toMatch(
      /^default-src 'none'; script-src 'self'; style-src 'self';/,
    );
    const [script] = /\/assets\/[^"]+\.js/.exec(await page.text());
    for (const encoding of ['br', 'gzip']) {
      const { headers, body } = await fetch(stack.url + script, { headers: { 'accept-encoding': encoding } });
      await body.cancel();
      expect(headers.get('content-encoding')).toBe(encoding);
      expect(headers.get('cache-control')).toContain('immutable');
    }
  });

  it.each(['/assets/missing.js', '/assets/', '/assets/%00', '/no-such-page', '/auth/oidc/start'])(
    'answer %s with a problem',
    async (path) => {
      const answer = await fetch(stack.url + path);
      expect([400, 404]).toContain(answer.status);
      expect(await answer.json()).toHaveProperty('detail');
    },
  );
});

inBrowser('signing in by password', () => {
  it('says what was wrong, goes on to the page asked for, and signs out', async () => {
    const owner = await newWorkspace();
    const page = await openSignedOut(`${stack.url}/sign-in?next=/agents`);
    await field(page, 'Email').fill(owner.email);
    await field(page, 'Password').fill('not the password');
    await page.keyboard.press('Enter');
    await sees(page, /password.* is wrong/);
    expect(await seriousFindings(page)).toEqual([]);

    await field(page, 'Password').fill(PASSWORD);
    await page.keyboard.press('Enter');
    await page.getByRole('heading', { name: 'Agents and keys' }).waitFor();
    expect(await page.evaluate(() => [document.cookie, localStorage.length, sessionStorage.length])).toEqual([
      '',
      0,
      0,
    ]);

    await page.goto(`${stack.url}/sign-in?next=${encodeURIComponent('//127.0.0.1:1/')}`);
    await page.waitForURL(`${stack.url}/inbox`);
    await page.getByRole('button', { name: owner.name }).click();
    await page.getByRole('menuitem', { name: 'Sign out' }).click();
    await sees(page, 'Sign in to Vouch');
    expect(await page.context().cookies()).toEqual([]);
  });

  it('lets a viewer choose a theme and a password, and offers them nothing to write with', async () => {
    const owner = await newWorkspace();
    const viewer = await owner.addPerson('viewer');
    const page = await open(viewer, '/');
    await sees(page, 'Nothing is remembered here yet');
    expect(await page.getByRole('main').getByRole('button').count()).toBe(0);

    async function choose(name) {
      await page.getByRole('button', { name: viewer.name }).click();
      await page.getByRole('menuitem', { name }).click();
    }
    await choose('Dark');
    await page.reload();
    await choose('Your profile');
    expect(await page.evaluate(() => getComputedStyle(document.body).colorScheme)).toBe('dark');
    await field(page, 'Current password').fill('not the password');
    await field(page, 'New password').fill('another password');
    await field(page, 'New password again').fill('another pasword');
    await page.keyboard.press('Enter');
    await sees(page, 'The two new passwords differ.');
    await field(page, 'New password again').fill('another password');
    await page.keyboard.press('Enter');
    await sees(page, 'The current password is wrong.');
    await field(page, 'Current password').fill(PASSWORD);
    await page.keyboard.press('Enter');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    expect((await signIn(stack.url, owner.slug, viewer.email, 'another password')).person.id).toBe(viewer.id);

    await page.keyboard.press('Control+k');
    await page.keyboard.type('bri\n');
    await page.waitForURL('**/briefs');
  });

  it('keeps what was typed when the session ends', async () => {
    const owner = await newWorkspace();
    const page = await open(owner, '/memories');
    await field(page, 'Note').fill('The spare key is with the caretaker.');
    await page.context().clearCookies();
    await button(page, 'Remember').click();
    await field(page, 'Password').fill(PASSWORD);
    await button(page, 'Sign in').click();
    await button(page, 'Remember').click();
    await page.getByRole('link', { name: 'The spare key is with the caretaker.' }).waitFor();
  });
});
