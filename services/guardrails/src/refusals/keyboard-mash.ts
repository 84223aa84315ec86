const ROWS = ['qwertyuiop', 'asdfghjkl', 'zxcvbnm'];

/** Four neighbouring keys in either direction, less the runs that words have ("property"). */
const KEY_RUN = new RegExp(
  ROWS.flatMap((row) => [row, [...row].reverse().join('')])
    .flatMap((row) => Array.from({ length: row.length - 3 }, (_, start) => row.slice(start, start + 4)))
    .filter((run) => !['erty', 'wert'].includes(run))
    .join('|'),
);

/** Letters that spell one sound in English, German, Dutch or Polish. */
const ONE_SOUND = /sql|t?s{1,2}ch|cht|[cstpg]h|[scr]z|ck|ng|st|([b-df-hj-np-tv-xz])\1/g;
const UNSPEAKABLE =
  /[^aeiouy]{5}|[^aeiouy][jq][^aeiouyr]|[^aeiouy]{2}[xq][^aeiouy]|^[^aeiouy]{4}|q[wxzjk]|zx|xz/;
const HELD_KEYS = /^(.{1,3})\1{5}/;
const HUMAN_NOISE = /^(?:[aeiou]?h[aeiou]?h|[hm]m|lol|zz|shh|jaja|xoxo|bla)/;
const MOST_LETTERS_JUDGED = 64;

function isMash(word: string): boolean {
  const letters = word.slice(0, MOST_LETTERS_JUDGED).toLowerCase();
  if (word.length <= 30 && HUMAN_NOISE.test(letters)) return false;
  return (
    KEY_RUN.test(letters) || HELD_KEYS.test(letters) || UNSPEAKABLE.test(letters.replace(ONE_SOUND, 't'))
  );
}

/** Acronyms, identifiers in camel case and hexadecimal numbers need not be speakable. */
const isName = (word: string): boolean =>
  /^[A-Z]{1,7}$/.test(word) ||
  /[a-z]{2}[A-Z][a-z]{2}/.test(word) ||
  (/^[a-f]{1,64}$/i.test(word) && new Set(word).size > 1);

/**
 * Whether most of a text is letters that no language would put together. Only plain Latin words
 * can count against it: other scripts, numbers, URLs, hashes and code all count as readable.
 */
export function isKeyboardMash(text: string): boolean {
  let mashed = 0;
  let readable = 0;
  for (const [token] of text.matchAll(/[^\s,]+/g)) {
    const word = token.replace(/[.!?']{1,3}$/, '').replaceAll(';', '');
    if (/[^a-z]/i.test(word) || isName(word)) readable += word.length;
    else if (word.length >= 4 && isMash(word)) mashed += word.length;
    else if (/[aeiouy]/i.test(word)) readable += word.length;
    if (readable > text.length / 2) return false;
  }
  return mashed >= 9 && mashed >= readable * 1.5;
}
