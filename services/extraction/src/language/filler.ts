import { capitalise, wordSet } from './words.js';

const HESITATION =
  /(?:, )?(?<![\p{L}'-])(?:[Uu]h-huh|[Mm]m-hmm|[Uu]+[hm]+|[Ee]rm?|[Ee]h|[Aa]h|[Hh]m+|Mm+|(?<!\d )mm+)(?![\p{L}'-])[,.]?/gu;
const PADDING =
  /(?:, )?(?<!\b(?:do|did|if|as|let|what|that|so) )\b(?:you know|y'know|I mean)\b(?! (?:that|what|how|if|it\b))[,]?|, like,|(?<!\b(?:what|which|this|that|a|any|some|the|same|every|one) )\b(?:sort of|kind of|sorta|kinda|basically)\b/gi;
const STUTTER = /\b((?:[\p{L}']+ ){0,2}[\p{L}']+)(?:,? \1\b(?!'))+/giu;
const SHORT_WORDS =
  wordSet(`a i an as at be by do go he if in is it me my no of on or so to up us we all and any are
  can car for her how its new not now off one our out own pay per see she the two use was who you`);
const SPOKEN: Record<string, string> = {
  gonna: 'going to',
  wanna: 'want to',
  gotta: 'got to',
  "'cause": 'because',
};

const SPOKEN_PADDING =
  /, (?:okay|right|yeah|well|you see),|\b(?:yeah|okay),? |'kay\b,?|,? \bI (?:guess|suppose|dunno)\b,?|,? I think(?=[,.]|$)|\bjust (?=\w)/gi;
const NO_WORD = /^(?![ai]$)(?:[a-z]|[b-df-hj-np-tv-xz]{2,3})$/;
const LETTER_NAMED = /^(?:option|plan|vitamin|version|type)$/i;

export const hesitates = (text: string): boolean => text.search(HESITATION) >= 0;

/** Drops words that the speaker broke off, as in "the des design". */
function withoutFalseStarts(text: string): string {
  const words = text.trim().split(/\s+/);
  return words
    .filter((spoken, index) => {
      const word =
        index === 0 ? spoken.replace(/^\p{Lu}(?!\p{Lu})/u, (first) => first.toLowerCase()) : spoken;
      if (!/^[a-z]{1,5}$/.test(word) || SHORT_WORDS.has(word)) return true;
      if (LETTER_NAMED.test(words[index - 1] ?? '') || /\d$/.test(words[index - 1] ?? '')) return true;
      const next = words[index + 1]?.toLowerCase() ?? '';
      return !NO_WORD.test(word) && !(next.length > word.length + 1 && next.startsWith(word));
    })
    .join(' ');
}

/** English without hesitations and stutters. Speech that was taken down word for word loses more. */
export function withoutFiller(sentence: string, isHalting: boolean): string {
  let text = sentence
    .replace(HESITATION, ' ')
    .replace(PADDING, ' ')
    .replace(/\b(?:gonna|wanna|gotta)\b|'cause\b/gi, (word) => SPOKEN[word.toLowerCase()] ?? word);
  if (isHalting)
    text = withoutFalseStarts(text.replace(SPOKEN_PADDING, ' ')).replace(
      /^(?:(?:well|right|now|like)\b,? )+/i,
      '',
    );
  text = text
    .replace(/\s+/g, ' ')
    .replace(STUTTER, (whole, once: string) => (isMeantTwice(whole) ? whole : once))
    .replace(/ (?=[,.?!](?:\s|$))/g, '')
    .trim();
  return capitalise(text);
}

/** A name such as Bora Bora, or a spoken number such as "twenty twenty". */
const isMeantTwice = (words: string): boolean =>
  /^\p{Lu}\p{Ll}+ \p{Lu}|^(?:zero|oh|one|two|three|four|five|six|seven|eight|nine|twenty|fifty)\b/u.test(
    words,
  );

/** Prose without Markdown's bullets, emphasis, links and table rules. */
export const withoutMarkup = (text: string): string =>
  text
    .replace(/\s+/g, ' ')
    .replace(/^(?:(?:[-*+•>]|#{1,6}|\d{1,3}[.)]|\[[ xX]\]) )+/, '')
    .replace(/!?\[([^\][]{1,200})\]\([^()\s]{1,500}\)/g, '$1')
    .replace(/\*\*|(?<!\w)__|__(?!\w)/g, '')
    .replace(/^\| ?(.*?) ?\|$/, (_row, cells: string) => cells.split(/ ?\| ?/).join(', '))
    .replace(/(?<=\p{L})’(?=\p{L})/gu, "'")
    .trim();
