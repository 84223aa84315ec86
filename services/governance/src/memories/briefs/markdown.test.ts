import { expect, it } from 'vitest';
import { asText } from './markdown.js';

it.each([
  [
    'R&D spends $5,000 (net) on snake_case, ticket #12.',
    'R&D spends $5,000 (net) on snake_case, ticket #12.',
  ],
  ['# Heading\n\n- item', '\\# Heading - item'],
  ['Use ## here ###', 'Use ## here \\#\\#\\#'],
  ['1. First', '1\\. First'],
  ['![x](https://example.com/a.png)', '!\\[x\\](https://example.com/a.png)'],
  ['<script>`a`</script> &lt; _b_ **c**', '\\<script\\>\\`a\\`\\</script\\> \\&lt; \\_b\\_ \\*\\*c\\*\\*'],
  ['red\u001b[31m\u202e', 'red \\[31m'],
])('keeps %j as text', (text, expected) => {
  expect(asText(text)).toBe(expected);
});
