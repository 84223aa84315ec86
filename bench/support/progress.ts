export type OnProgress = (step: string, done: number, total: number) => void;

const BAR_WIDTH = 30;
let shown = '';

/** A bar on a terminal, and a line for each quarter elsewhere. */
export const showProgress: OnProgress = (step, done, total) => {
  const filled = Math.round((BAR_WIDTH * done) / total);
  const line = process.stderr.isTTY
    ? `\r\x1b[K${'█'.repeat(filled).padEnd(BAR_WIDTH, '░')} ${done}/${total} ${step}`
    : `${step}: ${25 * Math.floor((4 * done) / total)}%\n`;
  if (line !== shown) process.stderr.write((shown = line));
};

export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
}
