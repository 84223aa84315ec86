import { expect, it } from 'vitest';
import { namesToFollow, withNamesakes } from './names.js';

const row = (content: string) => ({ id: content, content });
const found = (...matches: [string, number][]) =>
  matches.map(([content, score]) => ({ row: row(content), score }));
const order = (matches, name: string, having: string[]) =>
  withNamesakes(
    matches,
    having.map((content) => ({ name, row: row(content) })),
  ).map(({ row }) => row.content);

it('follows the names of the three best matches, but not those of the query', () => {
  const matches = found(
    ['Noor covers for Sarah', 0.6],
    ['The printer is Ivo', 0.5],
    ['It rains', 0.45],
    ['Ask Tom', 0.4],
  );
  expect(namesToFollow(matches, ['sarah'])).toEqual(['noor', 'ivo']);
});

it('R8 puts a memory that did not match behind the best match whose name it shares', () => {
  const [best, other, linked] = ['Ads are approved by Noor', 'Ads run on Mondays', 'Noor prefers texts'];
  expect(order(found([best, 0.6], [other, 0.3]), 'noor', [best, linked])).toEqual([best, linked, other]);
});

it.each(['Invoices go out on Mondays', 'We file invoices monthly'])(
  'takes no opening word for a name: %s',
  (other) => {
    const best = 'Invoices are due in 30 days';
    expect(order(found([best, 0.6]), 'invoic', [best, other])).toEqual([best]);
  },
);
