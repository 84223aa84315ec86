import { expect, it } from 'vitest';
import { newWorkspace } from '../../testing/e2e/index.js';

it('M6 refuses an import line with too many entries, names the first fault of a history, and goes on', async () => {
  const owner = await newWorkspace();
  const withHistory = (length) => JSON.stringify({ content: 'Rent is due', history: Array(length).fill({}) });
  const file = [withHistory(1_000_000), withHistory(30_000), '{"content": "The lift is slow"}'].join('\n');
  expect(await owner.ok.post('/import', file)).toMatchObject({
    imported: 1,
    errors: [
      { line: 1, code: 'too_large', detail: expect.stringContaining('40,000') },
      { line: 2, code: 'invalid_request', detail: 'history.0.content: is required.' },
    ],
  });
});

it('P9 refuses a batch that is over its quota before it is read, and still knows a repeat', async () => {
  const key = await (await newWorkspace()).issueKey();
  const send = async (texts) => {
    const items = texts.map((content) => ({ content, session_id: 'busy', quick: true }));
    return (await key.ok.post('/memories/batch', { items })).items;
  };
  const [first] = await send(Array.from({ length: 20 }, (_, at) => `Filler ${at}`));
  // Guardrails, the first step of the work on a text, would have called this garbled.
  expect(await send(['asdfghjkl qwrtpsdf zxcvbnm sdlkfjsdlkfj', ' filler 0'])).toMatchObject([
    { code: 'quota_exceeded' },
    { candidate: { id: first.candidate.id } },
  ]);
});
