import { expect, it } from 'vitest';
import { excerptOf } from './excerpt.js';

/** The words in angle brackets are those that the chooser marks. */
function excerpt(marked) {
  const words = marked.split(' ');
  return excerptOf(
    { words: words.map((word) => word.replace(/[<>]/g, '')), language: 'en', isHalting: false },
    {
      first_word: words.findIndex((word) => word.startsWith('<')),
      last_word: words.findIndex((word) => word.endsWith('>')),
    },
  );
}

it.each([
  ['oh and <the rent is $900,> can you redo the sums?', 'The rent is $900.'],
  ["Don't laugh, but <I collect spoons.>", 'I collect spoons.'],
  ['<the shop opens at nine> lol', 'The shop opens at nine.'],
])('X2 cuts "%s" to its marks', (marked, text) => expect(excerpt(marked)).toBe(text));

it.each([
  ["Well, I don't think <the rent is $900.>", "I don't think the rent is $900."],
  ['If the bank agrees, <we buy the van.>', 'If the bank agrees, we buy the van.'],
  ['<We buy the van,> unless the bank refuses.', 'We buy the van, unless the bank refuses.'],
  ['<We buy the van> only if the bank agrees.', 'We buy the van only if the bank agrees.'],
  ['<The plan to sell> was never approved.', 'The plan to sell was never approved.'],
])('X8 cuts no negation or condition from "%s"', (marked, text) => expect(excerpt(marked)).toBe(text));
