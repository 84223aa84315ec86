import { expect, it } from 'vitest';
import { newWorkspace } from '../../testing/e2e/index.js';
import { processed, settled, upload } from './sources.js';

const PROMISE = 'I will send the weekly sales report to the Brindle finance team tomorrow.';
const mira = (more = {}) => ({ role: 'user', name: 'Mira', content: PROMISE, ...more });
const EVENING = '2026-03-04T17:30:00-08:00';

async function proposed(owner, source) {
  await settled(owner, source);
  return (await owner.all(`/memory-candidates?source_id=${source.id}`))
    .map(({ content }) => content)
    .join('\n');
}

it.each([
  ['a message', (owner) => processed(owner, [mira({ at: EVENING })])],
  ['a session', (owner) => processed(owner, [mira()], { ended_at: EVENING })],
  [
    'a mail',
    async (owner) => {
      const mail = `From: Mira <mira@example.com>\nDate: Wed, 4 Mar 2026 17:30:00 -0800\n\n${PROMISE}`;
      return (await upload(owner, mail, 'report.eml')).body.items[0];
    },
  ],
])('counts tomorrow by the offset of %s', async (_what, send) => {
  const owner = await newWorkspace();
  expect(await proposed(owner, await send(owner))).toContain('2026-03-05');
});

it('C7 words that depend on their date are new in another session on another day, once', async () => {
  const owner = await newWorkspace();
  const send = async (session_id, ended_at) =>
    (await processed(owner, [mira()], { session_id, ended_at })).new_chunks;
  expect(await send('first', '2026-03-04')).toBe(1);
  expect(await send('first', '2026-03-06')).toBe(0);
  expect(await send('same day', '2026-03-04')).toBe(0);
  expect(await send('second', '2026-04-08')).toBe(1);
  expect(await send('second', '2026-04-08')).toBe(0);
});
