import { expect, it } from 'vitest';
import { progressBar } from './model-progress.js';

function drawn(stream) {
  const written = [];
  const bar = progressBar({ ...stream, write: (text) => written.push(text) });
  for (let received = 0; received <= 80e6; received += 1e5) {
    bar.show({ model: 'acme/small', stage: 'downloading', received, total: 80e6 });
  }
  bar.end();
  return written;
}

it('writes a line for each quarter of a download into a log', () => {
  expect(drawn({ isTTY: false })).toEqual([
    '[--------------------] 0/80 MB acme/small\n',
    '[#####---------------] 20/80 MB acme/small\n',
    '[##########----------] 40/80 MB acme/small\n',
    '[###############-----] 60/80 MB acme/small\n',
    '[####################] 80/80 MB acme/small\n',
  ]);
});

it('redraws one line that fits the terminal, and clears it', () => {
  const written = drawn({ isTTY: true, columns: 32 });
  expect(written.slice(-2)).toEqual(['\r[####################] 80/80 MB\x1b[K', '\r\x1b[K']);
  expect(written.join('')).not.toContain('\n');
});
