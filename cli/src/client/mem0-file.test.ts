import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { importable } from './mem0-file.js';

const read = (...chunks) => importable(Readable.from(chunks.map((chunk) => Buffer.from(chunk))));
const json = JSON.stringify;
const ANN = { memory: 'Zoë likes tea', user_id: 'ann', metadata: { userTier: 1 } };
const BEN = { memory: 'Has a cat', userId: 'ben', appId: 'shop', metadata: null };

it.each([
  ['a list', json([ANN, BEN])],
  ['an indented page', json({ results: [ANN, BEN] }, null, 2)],
  ['a list of pages', json([{ results: [ANN] }, { results: [BEN] }])],
  ['a memory a line', `${json(ANN)}\r\n\r\n${json(BEN)}\r\n`],
  ['a page a line', `${json({ results: [ANN] })}\n${json({ results: [BEN] })}`],
  ['UTF-16', Buffer.from(`\ufeff${json([ANN, BEN])}`, 'utf16le')],
])("reads mem0's memories from %s", async (_, file) => {
  const { body } = await read(file);
  expect(body.split('\n').map((line) => JSON.parse(line))).toMatchObject([
    { content: 'Zoë likes tea', subject: 'ann', metadata: { userTier: 1 } },
    { content: 'Has a cat', subject: 'ben', metadata: { app_id: 'shop' } },
  ]);
});

it.each([
  [json({ content: 'A note', metadata: { memory: 'mine' } })],
  [`{"format":1,"metadata":{"results":1},"content":"${'long '.repeat(20_000)}`, '"}\n', '{"content":"Next"}'],
  ['not JSON\n{"content":"A note"}'],
  [''],
])("leaves a file that is not mem0's as it is (%#)", async (...chunks) => {
  const { body, isMem0 } = await read(...chunks);
  expect([isMem0, await text(body)]).toEqual([false, chunks.join('')]);
});

it('refuses a file that is cut off, and a scope for an export', async () => {
  await expect(read(json([ANN, BEN]).slice(0, -9))).rejects.toThrow('Nothing was imported');
  await expect(importable(Readable.from([Buffer.from('{"content":"A"}')]), 'acme')).rejects.toThrow(
    '--scope',
  );
});
