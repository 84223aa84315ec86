import { expect, it, vi } from 'vitest';
import { TextEmbedder } from './text-embedder.js';

async function probed() {
  const embedParts = vi.fn(async (parts) =>
    parts.map((part) => (part.includes('east') ? Float32Array.of(1, 0) : Float32Array.of(0, 1))),
  );
  const embedder = await TextEmbedder.probe(embedParts, () => 'compass');
  embedParts.mockClear();
  return { embedder, asked: () => embedParts.mock.calls.map(([parts]) => parts) };
}

it('embeds a recent passage once, and does not take a query for it', async () => {
  const { embedder, asked } = await probed();
  await embedder.embed(['east', 'east'], 'passage', 'interactive');
  const again = await embedder.embed(['north', 'east'], 'passage', 'background');
  await embedder.embed(['east'], 'query', 'interactive');
  expect(again.map(({ whole }) => whole.join())).toEqual(['0,1', '1,0']);
  expect(asked()).toEqual([['east'], ['north'], ['east']]);
});

it('gives a long text a vector for each part, and their mean as the whole', async () => {
  const { embedder } = await probed();
  const text = `${'Go north. '.repeat(60)}\n${'Go east!! '.repeat(60)}`;
  const [{ whole, parts }] = await embedder.embed([text], 'passage', 'background');
  expect(parts.map((part) => part.join())).toEqual(['0,1', '1,0']);
  for (const value of whole) expect(value).toBeCloseTo(Math.SQRT1_2, 2);
});
