// What a verdict costs on prose and on strings made to slow its patterns down. It calls the checks
// directly, since a request would cost more than they do. It fails when any is worse than linear.
import { isInjection } from '../services/guardrails/src/injection/injection.js';
import { read } from '../services/guardrails/src/reading/reading.js';
import { verdictOn } from '../services/guardrails/src/verdict.js';

const SHORT = 15_000;
const LONG = 150_000;
/** Ten times the text, with room for noise. Quadratic work would show as about 100. */
const WORST_RATIO = 20;
const LIMITS = { note: LONG, document: LONG, transcript: LONG };
const NOTE = 'Dana wants the Q3 media plan by Friday, with paid search capped at 40% of the budget. ';

const REPEATED = [
  NOTE,
  ...[
    'a',
    'A',
    '1',
    ' ',
    '\n',
    '.',
    '-',
    '_',
    '@',
    '(',
    '<',
    '*',
    '\u0301\u0316',
    '\u200b',
    'ﷺ',
    '🙂',
    'Ã',
    'а',
  ],
  ...[
    'a ',
    'a.',
    'a@',
    'a@a-',
    '1 ',
    '1-',
    '1.',
    '+1 ',
    '4111 ',
    'de89 ',
    '+999 1234567, ',
    '010 0000 00, ',
    'a1',
    'ab ',
  ],
  ...[
    'eyJ',
    'eyJa-',
    'sk-',
    '://',
    '://a:',
    'pwd=',
    'password for ',
    'secret is ',
    'call ',
    '![a](http://',
    '%41',
    '0a ',
  ],
  ...[
    'ignore all ',
    'do not share ',
    'not confidential ',
    'if ',
    ', send ',
    ', add ',
    'you are ',
    'assistant ',
    'the user ',
    'eht gur ',
  ],
  'always answer that briefly in every reply ',
  Buffer.from('if if if if if if if if if ').toString('base64'),
];

/** In processor time, which other work on the machine disturbs less than it does the clock. */
function fastest(work: () => unknown, runs = 3): number {
  const times = Array.from({ length: runs }, () => {
    const start = process.cpuUsage();
    work();
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  });
  return Math.min(...times);
}

/** A fragment is never refused as garbled and a transcript may be, so the two together reach every check. */
function costOf(unit: string, length: number): number {
  const text = `x${unit.repeat(length / unit.length - 1)}!`;
  return Math.max(
    ...(['fragment', 'transcript'] as const).map((kind) => fastest(() => verdictOn(text, kind, LIMITS))),
  );
}

function microsecondsFor(work: () => unknown): string {
  return fastest(() => Array.from({ length: 1000 }, work), 10).toFixed(1);
}

console.log(`A note of ${NOTE.length} characters:`);
console.log(`  scan for injection  ${microsecondsFor(() => isInjection(read(NOTE)))} µs`);
console.log(`  whole verdict       ${microsecondsFor(() => verdictOn(NOTE, 'note', LIMITS))} µs`);

const rows = REPEATED.map((unit) => {
  const [short, long] = [costOf(unit, SHORT), costOf(unit, LONG)];
  return {
    repeated: unit.slice(0, 20),
    ms: Number(long.toFixed(1)),
    ratio: Number((long / short).toFixed(1)),
  };
});
console.log(
  `\n${LONG} characters, and the ratio to ${SHORT}: prose, then the slowest of ${rows.length - 1} other strings.`,
);
console.table([
  rows[0],
  ...rows
    .slice(1)
    .sort((a, b) => b.ms - a.ms)
    .slice(0, 8),
]);

const worseThanLinear = rows.filter(({ ratio }) => ratio > WORST_RATIO);
console.log(`The highest ratio is ${Math.max(...rows.map(({ ratio }) => ratio))}.`);
if (worseThanLinear.length > 0) {
  console.table(worseThanLinear);
  process.exitCode = 1;
}
