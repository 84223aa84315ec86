import { readFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { expect, it } from 'vitest';
import { platformSettings } from '#platform';
import { upSettings } from './instance/settings.js';
import { loadAllServices } from './services.js';

const PAGE = new URL('../../docs/settings.md', import.meta.url).pathname;

function defaultOf(schema) {
  const { success, data } = schema.safeParse(undefined);
  if (!success) return 'required';
  return String(data ?? '') && `\`${data}\``;
}

// After changing a setting, rewrite the page with: npm test -- settings-reference --update
it('lists in docs/settings.md every setting of the services, with its real default', async () => {
  const readers = [
    { name: 'all', settings: platformSettings },
    { name: '`vouch up`', settings: upSettings },
    ...(await loadAllServices()),
  ];
  const settings = new Map();
  for (const reader of readers) {
    for (const [name, schema] of Object.entries(reader.settings?.shape ?? {})) {
      if (!settings.has(name)) settings.set(name, { schema, readBy: [] });
      settings.get(name).readBy.push(reader.name);
    }
  }
  expect([...settings].filter(([, { schema }]) => !schema.description).map(([name]) => name)).toEqual([]);

  const rows = [...settings].map(
    ([name, { schema, readBy }]) =>
      `| \`${name}\` | ${defaultOf(schema)} | ${readBy.join(', ')} | ${schema.description} |`,
  );
  const table = ['| Setting | Default | Read by | Meaning |', '| - | - | - | - |', ...rows, ''].join('\n');
  const page = readFileSync(PAGE, 'utf8').replace(/(^\|.*\n)+/m, () => table);
  await expect(
    await format(page, { ...(await resolveConfig(PAGE)), parser: 'markdown' }),
  ).toMatchFileSnapshot(PAGE);
});
