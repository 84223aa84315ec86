import { expect, it } from 'vitest';
import { localPath } from './local-path.js';

it.each([
  ['/inbox/42', '/inbox/42'],
  ['/memories?q=a%20b&scope=general', '/memories?q=a%20b&scope=general'],
  ['/memories?q=予算', '/memories?q=%E4%BA%88%E7%AE%97'],
])('keeps %s', (next, path) => {
  expect(localPath(next)).toBe(path);
});

it.each([
  null,
  '',
  'inbox',
  'https://example.com/',
  '//example.com',
  '/\\example.com',
  '/\t/example.com',
  '/.//example.com',
  '//',
  'javascript:void(0)',
  `/${'a'.repeat(3000)}`,
])('leads to the first page in place of another site or no path (%#)', (next) => {
  expect(localPath(next)).toBe('/');
});
