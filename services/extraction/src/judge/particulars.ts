import { inForm } from '#text';
import { wordSet } from '../language/words.js';

export interface Figure {
  /** In one spelling: "50k", "50,000" and "fifty thousand" agree. */
  value: string;
  kind: 'number' | 'time' | 'unit' | 'code';
  /** The token before it and the token after it, lower-cased. */
  before: string;
  after: string;
}

/** The parts of a text that a merge must never change. */
export interface Particulars {
  figures: Figure[];
  withoutFigures: string;
  /** Capitalised words, but for the first of a sentence. Lower-cased. */
  names: Set<string>;
  negations: number;
}

const counted = (words: string, first: number, step = 1): [string, number][] =>
  words.split(/\s+/).map((word, index) => [word, first + index * step]);

const NUMBERS = new Map([
  ...counted(
    `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
     seventeen eighteen nineteen`,
    0,
  ),
  ...counted('twenty thirty forty fifty sixty seventy eighty ninety', 20, 10),
  ...counted('first second third fourth fifth sixth seventh eighth ninth tenth', 1),
]);
const SCALES = new Map(
  Object.entries({ hundred: 1e2, k: 1e3, thousand: 1e3, million: 1e6, bn: 1e9, billion: 1e9 }),
);
const SIGNS = new Map(
  Object.entries({ dollar: '$', usd: '$', euro: '€', eur: '€', pound: '£', gbp: '£', percent: '%' }),
);
const MEASURE = /^(?:(?:second|minute|hour|day|week|month|year)s?|[ap]m|[kmgt]b|[km]?g|[ckm]?m|ms)$/;
const CALENDAR =
  /^(?:(?:mon|tues|wednes|thurs|fri|satur|sun)days?|jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)$/;
const TIME_WORDS = wordSet(
  'today tomorrow yesterday tonight noon midnight hourly daily weekly monthly quarterly',
);
const DECIMAL = /^-?(?:[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d{0,14}|0)(?:\.\d+)?(?:st|nd|rd|th)?$/;
const NEGATION =
  /\b(?:no|not|never|none|nobody|nothing|neither|nor|cannot|nicht|kein\w*|nie|pas|jamais|nunca|non|não|niet|geen|(?:do|does|did|is|ca|wo)nt)\b|n['’]t\b|(?<!\p{L})не(?!\p{L})|[不没沒未无]|ない|ません/giu;
const TOKEN =
  /[$€£¥%#<>=≤≥+]|(?:(?<![\p{L}\d])-)?\d+(?:[.,:/-]\d+)*(?:st|nd|rd|th)?|[〇一二三四五六七八九十百千万亿两]+|\p{sc=Latin}[\p{sc=Latin}\d]*(?:[_@/.][\p{sc=Latin}\d]+|-\d+)*/gu;

function numberOf(word: string): number | undefined {
  return DECIMAL.test(word) ? Number.parseFloat(word.replaceAll(',', '')) : NUMBERS.get(word);
}

function figureOf(
  token: string,
  before: string,
  followsNumber: boolean,
): Pick<Figure, 'value' | 'kind'> | undefined {
  const word = token.toLowerCase();
  const number = numberOf(word);
  const sign = SIGNS.get(word.replace(/s$/, '')) ?? (/^[$€£¥%<>=≤≥+#]$/.test(word) ? word : undefined);
  if (word === 'one' && /^(?:no|the|this|that|which)$/.test(before)) return undefined;
  if (number !== undefined) return { value: String(number), kind: 'number' };
  if (sign) return { value: sign, kind: 'unit' };
  if (followsNumber && MEASURE.test(word)) return { value: word.replace(/(?<=...)s$/, ''), kind: 'unit' };
  if (CALENDAR.test(word) || token === 'May') return { value: word.slice(0, 3), kind: 'time' };
  if (TIME_WORDS.has(word) || /^\d+[:/-]\d/.test(word)) return { value: word, kind: 'time' };
  if (/^(?:week|month|quarter|year)$/.test(word) && /^(?:next|last|this)$/.test(before))
    return { value: `${before} ${word}`, kind: 'time' };
  if (/^[\d\p{sc=Han}]/u.test(word)) return { value: word, kind: 'number' };
  return /[\d_@/]|\w\w\.\w\w/.test(word) ? { value: word, kind: 'code' } : undefined;
}

export function particularsOf(text: string): Particulars {
  const plain = inForm(text, 'NFKC');
  const figures: Figure[] = [];
  let before = '';
  let last: Figure | undefined;

  const withoutFigures = plain.replace(TOKEN, (token) => {
    const word = token.toLowerCase();
    const amount = last?.kind === 'number' ? Number(last.value) : Number.NaN;
    const scale = word === 'm' && /[$€£]/.test(last?.before ?? '') ? 1e6 : SCALES.get(word);
    const ones = /^[a-z]+ty$/.test(before) ? NUMBERS.get(word) : undefined;
    if (last && !Number.isNaN(amount) && (scale ?? ones)) {
      last.value = String(scale ? Math.round(amount * scale) : amount + (ones ?? 0));
    } else {
      if (last) last.after = word;
      const figure = figureOf(token, before, last?.kind === 'number');
      last = figure && { ...figure, before, after: '' };
      if (last) figures.push(last);
    }
    before = word;
    return last ? ' ' : token;
  });

  const names = withoutFigures.match(/(?<=[^.!?:"“\s]\s{1,9}\(?)\p{Lu}[\p{L}\p{M}]*|\b\p{Lu}{2,}\b/gu) ?? [];
  return {
    figures,
    withoutFigures,
    names: new Set(names.map((name) => name.toLowerCase()).filter((name) => name !== 'i')),
    negations: plain.match(NEGATION)?.length ?? 0,
  };
}

export const withoutNegations = (text: string): string => text.replace(NEGATION, '');

/** The figures of one text that the other lacks. */
export const ownFigures = (one: Particulars, other: Particulars): Figure[] =>
  one.figures.filter(({ value }) => !other.figures.some((figure) => figure.value === value));

/** Whether `text` has the same sign as `known`, and no figure or name that `known` lacks. */
export function addsNoParticulars(known: string, text: string): boolean {
  const [old, fresh] = [particularsOf(known), particularsOf(text)];
  const opening = /^\p{L}+/u.exec(text)?.[0].toLowerCase() ?? '';
  return (
    old.negations === fresh.negations &&
    ownFigures(fresh, old).length === 0 &&
    [...fresh.names, opening].every((name) => known.toLowerCase().includes(name))
  );
}
