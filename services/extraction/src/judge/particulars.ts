import { wordSet } from '../language/words.js';

/** The parts of a text that a merge must never change. */
export interface Particulars {
  /** Amounts, dates and codes, in order and in one spelling: "$50k" and "50,000 dollars" agree. */
  figures: string[];
  /** Capitalised words, but for the first of a sentence. Lower-cased. */
  names: Set<string>;
  negations: number;
}

const SMALL = 'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen';
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety';
const ORDINALS = 'first second third fourth fifth sixth seventh eighth ninth tenth';
const NUMBERS = new Map([
  ...SMALL.split(' ').map((word, index) => [word, index] as const),
  ...TENS.split(' ').map((word, index) => [word, 20 + index * 10] as const),
  ...ORDINALS.split(' ').map((word, index) => [word, index + 1] as const),
]);
const SCALES = new Map(Object.entries({ hundred: 1e2, k: 1e3, thousand: 1e3, million: 1e6, bn: 1e9, billion: 1e9 }));
const UNITS = new Map(Object.entries({ $: 'usd', dollar: 'usd', usd: 'usd', '€': 'eur', euro: 'eur', eur: 'eur', '£': 'gbp', pound: 'gbp', gbp: 'gbp', '¥': 'yen', '%': '%', percent: '%' }));
const CALENDAR =
  /^(?:(?:mon|tues|wednes|thurs|fri|satur|sun)days?|jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)$/;
const TIME_WORDS = wordSet('today tomorrow yesterday tonight noon midnight daily weekly monthly quarterly hourly');
const TIME_UNITS = /^(second|minute|hour|day|week|month|quarter|year)s?$/;
const NEGATION =
  /\b(?:no|not|never|none|nobody|nothing|neither|nor|cannot|without|nicht|kein\w*|nie|pas|jamais|nunca|non|não|niet|geen|(?:do|does|did|is|ca|wo)nt)\b|n['’]t\b|(?<!\p{L})не(?!\p{L})|[不没沒未无]|ない|ません/giu;
const TOKEN = /[$€£¥%]|(?<![\p{L}\d])-?\d+(?:[.,:/-]\d+)*|[〇一二三四五六七八九十百千万亿两]+|\p{Script=Latin}[\p{Script=Latin}\d]*(?:-\d+)?|\d+/gu;

function figuresOf(text: string): string[] {
  const figures: (string | number)[] = [];
  const units = new Set<string>();
  let previous = '';
  for (const [token] of text.matchAll(TOKEN)) {
    const word = token.toLowerCase();
    const last = figures.at(-1);
    const followsNumber = typeof last === 'number' && (/\d$/.test(previous) || NUMBERS.has(previous) || SCALES.has(previous));
    const scale = word === 'm' && units.size > 0 ? 1e6 : SCALES.get(word);
    const number = /^-?(?:[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d{0,14}|0)(?:\.\d+)?$/.test(word) ? Number(word.replaceAll(',', '')) : NUMBERS.get(word);
    const unit = UNITS.get(word.replace(/s$/, ''));

    if (followsNumber && scale) figures[figures.length - 1] = Math.round(last * scale);
    else if (followsNumber && TENS.includes(previous) && previous.endsWith('ty') && number && number < 10) figures[figures.length - 1] = last + number;
    else if (number !== undefined && !(word === 'one' && /^(?:no|the|this|that|which)$/.test(previous))) figures.push(number);
    else if (unit) units.add(unit);
    else if (CALENDAR.test(word) || token === 'May') figures.push(word.slice(0, 3));
    else if (/\d|\p{sc=Han}/u.test(word) || TIME_WORDS.has(word)) figures.push(word);
    else if (TIME_UNITS.test(word) && /^(?:next|last|this)$/.test(previous)) figures.push(`${previous} ${word}`);
    else if (followsNumber && (TIME_UNITS.test(word) || /^(?:[ap]m|[kmgt]b|k?g|[ckm]?m|ms)$/.test(word))) units.add(word.replace(/(?<=...)s$/, ''));
    previous = word;
  }
  return [...figures.map(String), ...[...units].sort()];
}

export function particularsOf(text: string): Particulars {
  const plain = text.normalize('NFKC');
  const names = plain.match(/(?<=[^.!?:"“\s]\s+\(?)\p{Lu}[\p{L}\p{M}]*|\b\p{Lu}{2,}\b/gu) ?? [];
  return {
    figures: figuresOf(plain),
    names: new Set(names.map((name) => name.toLowerCase()).filter((name) => name !== 'i' && name !== 'may' && !CALENDAR.test(name))),
    negations: plain.match(NEGATION)?.length ?? 0,
  };
}

export const sameFigures = (one: Particulars, other: Particulars): boolean =>
  one.figures.toSorted().join(' ') === other.figures.toSorted().join(' ');

/** Whether `text` has the same sign as `known`, and no figure or name that `known` lacks. */
export function sameParticulars(known: string, text: string): boolean {
  const [old, fresh] = [particularsOf(known), particularsOf(text)];
  const opening = /^\p{L}+/u.exec(text)?.[0] ?? '';
  return (
    old.negations === fresh.negations &&
    fresh.figures.every((figure) => old.figures.includes(figure)) &&
    [...fresh.names, opening.toLowerCase()].every((name) => known.toLowerCase().includes(name))
  );
}
