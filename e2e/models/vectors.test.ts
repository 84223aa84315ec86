import { expect, it } from 'vitest';
import { newWorkspace, stack } from '../../testing/e2e/index.js';

const remember = async (owner, content) =>
  (await owner.ok.post('/memories', { content, quick: true })).memory;

async function found(owner, query, rerank = false) {
  const { items } = await owner.ok.post('/search', { query, rerank });
  return items.map(({ memory }) => memory.id);
}

it.each([false, true])('R1 finds a long note by the meaning of its last lines, rerank %s', async (rerank) => {
  const owner = await newWorkspace();
  const minutes = Array.from(
    { length: 120 },
    (_, n) => `Invoice ${n} was checked against the ledger and filed.`,
  );
  const ending = 'Our dog bit the mail carrier, who needed stitches at the hospital.';
  const note = await remember(owner, `${minutes.join(' ')}\n\n${ending}`);
  await owner.idle();
  expect(await found(owner, 'postman injured by a pet', rerank)).toEqual([note.id]);
});

it('follows an edit of the text, and forgets the vector on erasure', async () => {
  const owner = await newWorkspace();
  const { id } = await remember(owner, 'The ad budget is 40,000 euros a quarter.');
  const stored = () =>
    stack.sql('select version from embedding.published_vectors where memory_id = $1', [id]);
  await owner.idle();
  expect(await found(owner, 'marketing spend')).toEqual([id]);

  const { version } = await owner.ok.patch(`/memories/${id}`, { content: 'Our dog bit the mail carrier.' });
  await owner.idle();
  expect(await stored()).toEqual([{ version }]);
  expect(await found(owner, 'marketing spend')).toEqual([]);
  expect(await found(owner, 'postman injured by a pet')).toEqual([id]);

  await owner.ok.delete(`/memories/${id}`);
  await owner.idle();
  expect(await stored()).toEqual([]);
});
