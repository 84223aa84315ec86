import { describe, expect, it } from 'vitest';
import { VouchError } from '#contracts';
import { importInBatches } from './import.js';

const report = (imported) => ({ imported, skipped: 0, failed: 0, errors: [] });

async function* lines(count, lineAt = (number) => ({ number, text: '{}' })) {
  for (let number = 1; number <= count; number++) yield lineAt(number);
}

describe('importInBatches', () => {
  it('reads no further than the batch that it is sending', async () => {
    let read = 0;
    const sent = [];
    const total = await importInBatches(
      lines(250, (number) => ({ number: (read = number), text: '{}' })),
      async (batch) => {
        sent.push([batch.length, read]);
        return report(batch.length);
      },
    );
    expect(sent).toEqual([
      [0, 0],
      [100, 100],
      [100, 200],
      [50, 250],
    ]);
    expect(total.imported).toBe(250);
  });

  it('counts every bad line and lists the first thousand', async () => {
    const bad = lines(1500, (number) => ({ number, code: 'garbled', detail: 'Unreadable.' }));
    const { failed, errors } = await importInBatches(bad, async () => report(0));
    expect([failed, errors.length, errors.at(-1).line]).toEqual([1500, 1000, 1000]);
  });

  it('says how far it came when a batch fails', async () => {
    const importing = importInBatches(lines(250), async (batch) => {
      if (batch[0]?.number > 100) throw new VouchError('unavailable', 'Down.');
      return report(batch.length);
    });
    await expect(importing).rejects.toMatchObject({
      code: 'unavailable',
      message: expect.stringContaining('stopped at line 101, with 100 imported'),
    });
  });
});
