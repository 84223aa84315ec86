import fc from 'fast-check';
import { afterEach, expect, it, vi } from 'vitest';
import { normalise, termsOf } from './index.js';
import { inForm } from './unicode-form.js';

const MARKS = Array.from({ length: 0x1ffff }, (_, code) => String.fromCodePoint(code)).filter((one) =>
  /\p{M}/u.test(one),
);
const AWKWARD = [...'\u0301\u0316\u0334\u0345\u0344\u0f73\u0f81\uff9e\uff9f\u3099\u034f\u0dd9\u0dcf\u0dca'];

afterEach(() => vi.restoreAllMocks());

it.each(['NFC', 'NFD', 'NFKC'])('gives exactly %s, so stored hashes and terms stay the same', (form) => {
  const run = fc.string({
    unit: fc.oneof(fc.constantFrom(...MARKS), fc.constantFrom(...AWKWARD)),
    minLength: 20,
    maxLength: 90,
  });
  const text = fc.array(fc.tuple(fc.constantFrom('', 'a', 'ệ', 'ｶ', '한', 'ᾷ', ' '), run), { maxLength: 3 });
  fc.assert(
    fc.property(
      text,
      (parts) => inForm(parts.flat().join(''), form) === parts.flat().join('').normalize(form),
    ),
    { seed: 16, numRuns: 500 },
  );
});

it.each([
  ['accents', '\u0301'.repeat(2000) + '\u0316'.repeat(2000)],
  ['accents between invisible characters', '\u0301\u200b'.repeat(2000) + '\u0316\u200b'.repeat(2000)],
  ['accents before half-width sound marks', '\u0301'.repeat(2000) + '\uff9e'.repeat(2000)],
])('never leaves a long run of %s for the engine to sort', (_, run) => {
  const native = vi.spyOn(String.prototype, 'normalize');
  normalise(`x${run}`);
  termsOf(`x${run}`);
  const long = native.mock.contexts.map(String).filter((text) => text.length > 3000);
  expect(long.length).toBeGreaterThan(0);
  expect(long.filter((text) => /\u0301(?:\u0316|\uff9e|\u3099)/.test(text))).toEqual([]);
});
