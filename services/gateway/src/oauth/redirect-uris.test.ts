import { describe, expect, it } from 'vitest';
import { destinationOf, isRegistered, RedirectUri } from './redirect-uris.js';

describe('a redirect address', () => {
  it.each([
    'http://example.com/callback',
    'http://localhost.example.com/callback',
    'https://example.org@example.com/',
    'https://example.com\\.example.org/',
    'https://example.com/#fragment',
    'JavaScript://example.com/%0Aalert(1)',
    'data:text/html,hello',
    '/callback',
  ])('cannot be %s', (uri) => {
    expect(RedirectUri.safeParse(uri).success).toBe(false);
  });

  it.each([
    ['https://example.com/back', true],
    ['https://example.com:8443/back', false],
    ['https://example.com/back/more', false],
    ['https://example.com/back?to=elsewhere', false],
    ['http://127.0.0.1:50123/back', true],
    ['http://127.0.0.1:50123/other', false],
  ])('%s is registered: %s', (uri, expected) => {
    expect(isRegistered(uri, ['https://example.com/back', 'http://127.0.0.1:1234/back'])).toBe(expected);
  });

  it.each([
    ['https://example.com/back', 'example.com', false],
    ['http://localhost:1234/back', 'localhost:1234', true],
    ['editor://example.com/back', 'editor://', true],
  ])('%s is shown as %s', (uri, redirect_host, local) => {
    expect(destinationOf(uri)).toEqual({ redirect_host, local });
  });
});
