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

it('X1 T6 dates that read two ways get a warning, and `date_order` settles them', async () => {
  const owner = await newWorkspace();
  const rows =
    'Date,Client,Task,Owner,Due,Status,Priority,Notes\n' +
    '3/4/26,Brindle,Send the venue contract,Jonas,3/9/26,Open,High,2 copies needed\n' +
    '3/5/26,Brindle,Website copy,Mira,3/10/26,Open,High,\n';
  const read = async (fields) =>
    settled(owner, (await upload(owner, rows, 'rows.csv', fields)).body.items[0]);
  expect(await read({})).toMatchObject({ proposed: 2, warnings: [expect.stringContaining('3/9/26')] });

  const { id, warnings } = await read({ date_order: 'day_first', scope: 'general' });
  const candidates = await owner.all(`/memory-candidates?source_id=${id}`);
  expect(warnings).toEqual([]);
  expect(candidates.map(({ due_at }) => due_at.slice(0, 10)).sort()).toEqual(['2026-09-03', '2026-10-03']);
});
