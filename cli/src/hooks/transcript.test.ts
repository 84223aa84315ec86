import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, it, onTestFinished, vi } from 'vitest';
import { entry, text, transcriptOf, UNSAID } from '../../../testing/fixtures/claude-code.js';
import { temporaryFolder } from '../processes/temporary-folder.js';
import { withoutInsertedText } from './inserted-text.js';
import { inParts, lengthOf } from './parts.js';
import { readTurns } from './transcript.js';

const scratch = temporaryFolder();
afterAll(() => scratch.remove());

function turnsIn(content) {
  const path = join(scratch.path, 'transcript.jsonl');
  writeFileSync(path, content);
  return readTurns(path);
}

it('X4 reads what the person and the assistant said, once, and nothing else', async () => {
  const asked = entry('user', 'Use Postgres.\u2028Für immer.');
  const midTurn = { type: 'queued_command', commandMode: 'prompt', prompt: [text('And keep the logs.')] };
  const entries = [
    asked,
    ...UNSAID,
    { type: 'attachment', attachment: midTurn },
    asked,
    entry('assistant', [text('Done.')]),
  ];
  const turns = await turnsIn(
    `\ufeff${transcriptOf(entries).replaceAll('\n', '\r\n')}null\n\n{"type":"user","mess`,
  );
  expect(turns.map(({ role, content }) => [role, content])).toEqual([
    ['user', 'Use Postgres.\u2028Für immer.'],
    ['user', 'And keep the logs.'],
    ['assistant', 'Done.'],
  ]);
});

it('says so when a file is no transcript', async () => {
  const utf16 = Buffer.from(transcriptOf([entry('user', 'Hello')]), 'utf16le');
  await expect(turnsIn(utf16)).rejects.toThrow('JSON Lines in UTF-8');
});

it("X2 stamps turns in the person's own time, and drops a stamp that is none", async () => {
  vi.stubEnv('TZ', 'Pacific/Marquesas');
  onTestFinished(() => void vi.unstubAllEnvs());
  const stamps = ['2026-03-02T03:00:00.000Z', 'soon'];
  const turns = await turnsIn(
    transcriptOf(stamps.map((timestamp) => entry('user', 'Tomorrow.', { timestamp }))),
  );
  expect(turns.map(({ at }) => at)).toEqual(['2026-03-01T17:30:00-09:30', undefined]);
});

it.each([
  ['<system-reminder>a</system-reminder>Go.<system-reminder>b</system-reminder>', 'Go.'],
  ['Fix <ide_selection>a</ide_selection> now.', 'Fix\n\nnow.'],
  ['<system-reminder>A file with </system-reminder> in it.</system-reminder>\nGo.', 'Go.'],
  ['<system-reminder>A <system-reminder>b</system-reminder> c</system-reminder>Go.', 'Go.'],
  ['Go.\n<bash-stdout>cut short', 'Go.'],
  ['<vouch-memory>\n- a\n</vouch-memory>\n<next-release id="1">a</next-release> Go.', 'Go.'],
  ['If a <b then <system-reminder>a</system-reminder>', 'If a <b then'],
])('X4 takes inserted text out of %j', (given, said) => expect(withoutInsertedText(given)).toBe(said));

it.each([
  'Wrap it in `<system-reminder>` and `</system-reminder>`.',
  'The <ide_selection> tag is noisy.',
  '<my-button> is ours. Always write <my-button>Save</my-button>.',
  '<div>Use Map<string, number></div>',
])('keeps %j as typed', (said) => expect(withoutInsertedText(said)).toBe(said));

it('G2 cuts any conversation into parts that fit and hold all of it', () => {
  const content = fc.string({
    unit: fc.constantFrom('a', 'b', '😀', '. c', '\nd'),
    minLength: 1,
    maxLength: 300,
    size: 'max',
  });
  const property = fc.property(
    fc.array(content, { minLength: 1 }),
    fc.integer({ min: 100, max: 500 }),
    (contents, most) => {
      const turns = contents.map((one) => ({ role: 'user', content: one }));
      const parts = inParts(turns, most);
      expect(Math.max(...parts.map(lengthOf))).toBeLessThanOrEqual(most);
      const pieces = [...new Set(parts.flat())].map((piece) => piece.content);
      expect(pieces.join('')).toBe(contents.join(''));
      expect(pieces.every((piece) => piece.isWellFormed())).toBe(true);
      expect(inParts([...turns, turns[0]], most).slice(0, parts.length - 1)).toEqual(parts.slice(0, -1));
    },
  );
  fc.assert(property, { seed: 1 });
});

it('X4 sends a choice together with what it answers', () => {
  const turns = ['a'.repeat(80), 'Redis or NATS?', 'Go with NATS.'].map((content) => ({ content }));
  expect(inParts(turns, 100)).toEqual([turns.slice(0, 2), turns.slice(1)]);
});
