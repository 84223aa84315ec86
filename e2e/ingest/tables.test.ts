import { expect, it } from 'vitest';
import { newWorkspace } from '../../testing/e2e/index.js';
import { xlsx } from '../../testing/fixtures/ingest/files.js';
import { settled, upload } from './sources.js';

it('X1 a workbook’s action list gives one commitment for each open row', async () => {
  const owner = await newWorkspace();
  const rows = [
    ['Task', 'Owner', 'Due', 'Status'],
    ['Send the venue contract', 'Jonas', new Date('2026-03-20'), 'Open'],
    ['Book the stand', 'Mira', new Date('2026-03-02'), 'Done'],
  ];
  const { body } = await upload(owner, xlsx([rows]), 'actions.xlsx');
  await settled(owner, body.items[0]);
  await owner.idle();
  expect(await owner.all('/memory-candidates')).toMatchObject([
    { type: 'commitment', content: expect.stringMatching(/Jonas.*venue contract.*2026-03-20/) },
  ]);
});
