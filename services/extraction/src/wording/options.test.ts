import { expect, it } from 'vitest';
import { optionPicked } from './options.js';

const LISTED =
  'There are three:\n1. Bull, on Redis\n2. pg-boss, on Postgres. It is small.\n3. SQS\nWhich one?';
const RUN_TOGETHER = 'Try these: 1. Join a choir. 2. Take up rowing. 3. Learn Welsh.';

it.each([
  ['Go with 2.', LISTED, 'pg-boss, on Postgres.'],
  ['the third one', LISTED, 'SQS'],
  ["I'll take option 2, it sounds fun.", RUN_TOGETHER, 'Take up rowing.'],
  ['B please', 'A) Monthly\nB) Yearly', 'Yearly'],
])('X4 finds what "%s" picks', (reply, text, option) => expect(optionPicked(reply, { text })).toBe(option));

it.each([
  ['Go with 4.', LISTED],
  ['Go with 2 workers.', LISTED],
  ['Try 1, and then use 3.', LISTED],
  ['Go with 2.', `${LISTED}\nOr:\n1. Cron\n2. Nothing`],
])('X8 does not guess what "%s" picks', (reply, text) =>
  expect(optionPicked(reply, { text })).toBeUndefined(),
);
