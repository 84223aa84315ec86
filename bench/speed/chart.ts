import type { Timing } from './sides.js';

const WIDTH = 720;
const LABEL_WIDTH = 250;
const BAR_ROOM = 390;
const ROW_HEIGHT = 30;
const TOP = 44;

/** Bars in proportion to the median time, the fastest first. */
export function chartOf(timings: Timing[], memories: number): string {
  const title = `Median search time, ${memories.toLocaleString('en')} memories in one scope (shorter is better)`;
  const longest = Math.max(...timings.map(({ p50 }) => p50));
  const rows = timings
    .toSorted((a, b) => a.p50 - b.p50)
    .map(({ name, p50 }, index) => {
      const y = TOP + index * ROW_HEIGHT;
      const width = Math.max(1, Math.round((BAR_ROOM * p50) / longest));
      const fill = name.startsWith('Vouch') ? '#1f6feb' : '#8c959f';
      return `  <text x="${LABEL_WIDTH - 10}" y="${y + 15}" text-anchor="end">${name}</text>
  <rect x="${LABEL_WIDTH}" y="${y}" width="${width}" height="20" fill="${fill}"/>
  <text x="${LABEL_WIDTH + width + 6}" y="${y + 15}">${p50.toFixed(p50 < 100 ? 1 : 0)} ms</text>`;
    });
  const height = TOP + timings.length * ROW_HEIGHT + 6;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" width="${WIDTH}" role="img" font-family="sans-serif" font-size="14" fill="#1f2328">
  <title>${title}</title>
  <rect width="100%" height="100%" fill="#fff"/>
  <text x="16" y="26" font-weight="bold">${title}</text>
${rows.join('\n')}
</svg>
`;
}
