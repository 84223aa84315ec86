import { expect, it } from 'vitest';
import { SyncedIndex } from './synced-index.js';

it.each([
  { stored: 500, indexed: 100, inTransit: 400, shortfall: 0 },
  { stored: 500, indexed: 100, inTransit: 390, shortfall: 10 },
  { stored: 500, indexed: 500, inTransit: 400, shortfall: 0 },
  { stored: 498, indexed: 500, inTransit: 2, shortfall: 0 },
  { stored: 498, indexed: 500, inTransit: 0, shortfall: -2 },
])('R5 tells a backlog from a loss: %o', async ({ stored, indexed, inTransit, shortfall }) => {
  const record = { count: async () => stored, inTransit: async () => inTransit };
  expect(await new SyncedIndex('model', { count: async () => indexed }, record).shortfall(1)).toBe(shortfall);
});
