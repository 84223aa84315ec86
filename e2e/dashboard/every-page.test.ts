import { beforeAll, expect, it } from 'vitest';
import { fillWithSample } from '../../bench/dashboard/sample.js';
import { eventually, newWorkspace } from '../../testing/e2e/index.js';
import { field, inBrowser, loaded, open, PHONE, sees, seriousFindings, visit } from './browser.js';

const markup = (word) => `<img src=x onerror=alert('${word}')><script>alert(1)</script>`;

inBrowser('every page', () => {
  let owner, pages;
  beforeAll(async () => {
    owner = await newWorkspace();
    ({ pages } = await fillWithSample(owner));
  });

  it.each([
    ['a desktop in the light theme', { colorScheme: 'light' }],
    ['a phone in the dark theme', { colorScheme: 'dark', ...PHONE }],
  ])('has no serious accessibility finding and fits its width on %s', async (_, options) => {
    const page = await open(owner, pages.proposal, options);
    await sees(page, 'Evidence');
    const findings = [];
    for (const path of Object.values(pages)) {
      await visit(page, path);
      const scrollsSideways = await page.evaluate(() =>
        [...document.querySelectorAll('html, main, main [tabindex="0"]:is(div)')].some(
          (element) => element.scrollWidth > element.clientWidth,
        ),
      );
      if (scrollsSideways) findings.push(`${path} scrolls sideways`);
      findings.push(...(await seriousFindings(page)).map((finding) => `${path} ${finding}`));
    }
    await visit(page, '/inbox');
    for (const key of ['s', '?']) {
      await page.keyboard.press(key);
      await page.getByRole('dialog').waitFor();
      findings.push(...(await seriousFindings(page)));
      await page.keyboard.press('Escape');
    }
    expect(findings).toEqual([]);
  });

  it('shows markup in a memory, a name or a file name as text', async () => {
    const owner = await newWorkspace();
    await owner.ok.patch(`/people/${owner.id}`, { name: markup('person') });
    await owner.ok.post('/scopes', { slug: 'marked', name: markup('scope'), kind: 'team' });
    const key = await owner.issueKey({ name: markup('key') });
    const { memory } = await owner.ok.post('/memories', {
      content: `The banner code is ${markup('memory')}`,
      scope: 'marked',
      tags: ['<b>tag</b>'],
    });
    await key.ok.post('/memory-candidates', {
      content: `The footer code is ${markup('proposal')}`,
      evidence: markup('evidence'),
      session_id: markup('session'),
      scope: 'marked',
    });
    await eventually(async () => (await owner.all('/audit?action=key.issued')).length > 0);

    const page = await open(owner, '/inbox');
    await loaded(page);
    for (const [path, words] of Object.entries({
      '/inbox': ['proposal', 'evidence', 'session', 'key', 'person', 'scope'],
      [`/memories/${memory.id}`]: ['memory', 'scope'],
      '/briefs?scope=marked': ['memory', 'scope'],
      '/agents': ['key'],
      '/overview': ['key'],
      '/people': ['person', 'scope'],
      '/audit': ['key'],
      '/memories': ['memory'],
    })) {
      await visit(page, path);
      for (const word of words) await sees(page, markup(word));
      expect(await page.locator('#root :is(script, img[src=x])').count()).toBe(0);
    }

    const name = `<img src=x onerror=alert('file')>.txt`;
    const text = 'Ana: We decided to move the launch to 3 March.\nBen: I will send the contract by Friday.\n';
    await field(page, 'Files to read').setInputFiles([
      { name, mimeType: 'text/plain', buffer: Buffer.from(text) },
      { name: `empty ${name}`, mimeType: 'text/plain', buffer: Buffer.from(' ') },
    ]);
    await page.getByRole('alert').getByText(`“empty ${name}”: `).waitFor();
    await page
      .getByRole('listitem')
      .filter({ hasText: name })
      .getByText(/\d proposals?/)
      .waitFor();
  });
});
