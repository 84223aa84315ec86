import { stemEnglish, STOP_WORDS } from './english.js';
import { normalise } from './normalise.js';
import { inForm, isAscii } from './unicode-form.js';

const LONGEST_TERM = 64;

/** Scripts that put no space between words, and Korean, which attaches its particles. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const WORD = String.raw`(?:(?![${UNSPACED}])[\p{L}\p{N}]\p{M}*)+`;
const TOKEN = new RegExp(
  String.raw`((?:(?=[\p{L}\p{N}])[${UNSPACED}]\p{M}*)+)|\b[cf](?:\+\+|#)|${WORD}(?:[-_./@]${WORD})*|\p{Emoji_Presentation}`,
  'gu',
);

/** What `TOKEN` comes to in folded ASCII, in a fifth of the time. */
const ASCII_TOKEN = /\b[cf](?:\+\+|#)|[a-z0-9]+(?:[-_./@][a-z0-9]+)*/g;

/** Particles and question words, which say nothing by themselves. */
const FUNCTION_WORD =
  /^(?:[的了是在和与與吗嗎呢吧啊我你他她它们們这這那什么麼哪谁誰何个個有不也都就はがをにでとのも]+|です|ます|すか|でし|まし|した|して|てい|いま|から)$/u;

const JOINER = /[-_./@]/;

const PLAIN_LETTERS: Record<string, string> = { ø: 'o', ł: 'l', đ: 'd', æ: 'ae', œ: 'oe', ς: 'σ' };

/** Marks go only where people leave them out when typing; elsewhere they are vowels. */
const withoutAccents = (text: string): string =>
  inForm(text, 'NFD')
    .replace(/([\p{sc=Latin}\p{sc=Greek}\p{sc=Hebrew}\p{sc=Arabic}])\p{M}+/gu, '$1')
    .normalize('NFC')
    .replace(/[øłđæœς]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);

const fold = (text: string): string =>
  (isAscii(text) ? normalise(text) : withoutAccents(normalise(text)))
    .replace(/[\u2010\u2011]/g, '-')
    .replace(/\b(?:[a-z]{2,6}n['’]t)\b|(?<=\p{L})['’](?:s|m|d|re|ve|ll)\b/gu, '')
    .replace(/(?<=\d),(?=\d{3}\b)/g, '');

/**
 * Overlapping pairs of characters, and Chinese characters singly. Unlike a dictionary segmenter, this
 * splits unknown names alike in a note and in a query, and does not change with Node's version.
 */
function characterPairs(run: string): string[] {
  const characters = run.match(/\P{M}\p{M}{0,4}/gu) ?? [];
  const pairs = characters.slice(1).map((character, index) => `${characters[index]}${character}`);
  const singles = characters.filter((character) => characters.length === 1 || /\p{sc=Han}/u.test(character));
  return [...singles, ...pairs].filter((term) => !FUNCTION_WORD.test(term));
}

function wordsOf(token: string, acronyms: ReadonlySet<string>): string[] {
  if (!JOINER.test(token)) {
    return STOP_WORDS.has(token) && !acronyms.has(token) ? [] : [stemEnglish(token.slice(0, LONGEST_TERM))];
  }
  const parts = token.split(JOINER);
  const words = parts.filter((part) => !STOP_WORDS.has(part) || acronyms.has(part));
  const isIdentifier = /[\d@_]/.test(token);
  // "ENG-1234" is also kept whole, and as "eng1234", so that it ranks above "ENG-99 cost 1234".
  const whole = isIdentifier ? [token.replace(/(?<=\p{L})-|-(?=\p{L})/gu, '')] : [];
  return [...words.map((word) => stemEnglish(word.slice(0, LONGEST_TERM))), ...whole];
}

/** The terms under which a text is found. They are stored, so a change here needs a migration that rewrites them. */
export function termsOf(text: string): string[] {
  const acronyms = new Set(text.match(/\b(?:IT|US|WHO)\b/g)?.map((word) => word.toLowerCase()));
  const folded = fold(text);
  const terms: string[] = [];
  for (const [token, unspaced] of folded.matchAll(isAscii(folded) ? ASCII_TOKEN : TOKEN)) {
    for (const term of unspaced ? characterPairs(unspaced) : wordsOf(token, acronyms))
      terms.push(term.slice(0, LONGEST_TERM).toWellFormed());
  }
  return terms;
}
