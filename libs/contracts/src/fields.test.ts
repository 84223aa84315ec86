import { expect, it } from 'vitest';
import { SpokenTimeInput, TimeInput } from './fields.js';

it.each([
  '2026-03-04 10:00:00Z',
  '2026-03-04T10:00:00+0000',
  '2026-03-04 10:00',
  '2026-03-04 11:00:00.000000+01',
  '2026-03-04 02:00:00 -0800',
  '2026-03-04 10:00:00 UTC',
  '2026-03-04 11:00:00 +0100 CET',
  '2026-03-04t10:00:00,0z',
  '20260304T100000Z',
])('reads the time %s', (time) => {
  expect(TimeInput.parse(time)).toBe('2026-03-04T10:00:00.000Z');
});

it('keeps the offset of when something was said', () => {
  expect(SpokenTimeInput.parse('2026-03-04 17:30:00-0800')).toBe('2026-03-04T17:30:00-08:00');
});

it.each([
  '2026-02-30 10:00:00Z',
  '2026-03-04 25:00',
  '2026-03-04 10:00 CST',
  '03/04/2026',
  1772618400,
  undefined,
])('refuses %s', (time) => {
  expect(() => TimeInput.parse(time)).toThrow(/ISO 8601/);
});
