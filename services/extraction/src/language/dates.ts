import type { Language } from './language.js';
import { isPast } from './verbs.js';
import { capitalise, QUOTED, wordsOf } from './words.js';

const WEEKDAY = '(?:mon|tues|wednes|thurs|fri|satur|sun)day';
const MONTH =
  '(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)';
const DAY = String.raw`\d{1,2}(?:st|nd|rd|th)?`;
const SPAN = String.raw`(?:\d{1,3}|an?|one|two|three|four|five|six|seven|eight|nine|ten|twelve) (?:day|week|month|year)s?`;
const PHRASE = new RegExp(
  String.raw`\b(?:(?<calendar>(?:${WEEKDAY},? (?:the )?)?(?:${MONTH} ${DAY}|${DAY} (?:of )?${MONTH}))(?![:%]|[.,–-]\d)` +
    String.raw`|(?<weekday>(?:(?:this coming|this|next|last) )?${WEEKDAY}(?: (?:this|next|last) week)?)` +
    String.raw`|(?:the )?day (?:after tomorrow|before yesterday)|today|tonight|tomorrow|yesterday|last night|this (?:morning|afternoon|evening)` +
    String.raw`|(?:this|next|last) (?:weekend|week|month|quarter|year)|(?<=end of )(?:the )?(?:day|week|month|quarter|year)|${SPAN} (?:ago|from now)|in ${SPAN})\b(?<owns>'s)?`,
  'gi',
);
const PREPOSITION_BEFORE =
  /\b(?:by|until|till|from|due|for|on|in|before|after|since|starting|of|to|is|was|not|than|through|early|late)(?: the)? $/i;
const RECURRING =
  /\b(?:every|each|birthday|anniversary|born|annual(?:ly)?|weekly|fiscal year|usually|always|never)\b/i;
const LOOKS_AHEAD = /\b(?:will|won't|going to|by|due|until|to|for|is|are)\b/i;
const DAY_MS = 86_400_000;
/** A date that is further off than this, with no tense to go by, may be in either year. */
const SEASON_MS = 135 * DAY_MS;

const isoDay = (date: Date): string => date.toISOString().slice(0, 10);
const named = (date: Date, options: Intl.DateTimeFormatOptions): string =>
  date.toLocaleDateString('en-GB', { ...options, timeZone: 'UTC' });

/** As exact as the phrase was, and no more: "next month" gives a month. */
function spell(phrase: string, date: Date): [preposition: string, when: string] {
  const year = date.getUTCFullYear();
  if (/weekend/.test(phrase)) return ['on', `the weekend of ${isoDay(date)}`];
  if (new RegExp(WEEKDAY).test(phrase)) return ['on', `${named(date, { weekday: 'long' })} ${isoDay(date)}`];
  if (/year/.test(phrase)) return ['in', String(year)];
  if (/quarter/.test(phrase)) return ['in', `Q${Math.floor(date.getUTCMonth() / 3) + 1} ${year}`];
  if (/month/.test(phrase)) return ['in', named(date, { month: 'long', year: 'numeric' })];
  if (!/^(?:this |next |last )week$/.test(phrase)) return ['on', isoDay(date)];
  const monday = new Date(date.getTime() - ((date.getUTCDay() + 6) % 7) * DAY_MS);
  return ['in', `the week of ${isoDay(monday)}`];
}

interface Manner {
  isHabit: boolean;
  /** Someone's own words stay, and the date follows them in brackets. */
  isQuotation?: boolean;
}

type Chrono = typeof import('chrono-node');

function resolveEnglish(
  chrono: Chrono,
  text: string,
  instant: Date,
  { isHabit, isQuotation }: Manner,
): string {
  const quotes = [...text.matchAll(QUOTED)];
  const hasYear = /\b(?:19|20)\d\d\b/.test(text);
  const recurs = isHabit || RECURRING.test(text);
  let result = '';
  let end = 0;
  for (const match of text.matchAll(PHRASE)) {
    const { calendar, weekday, owns = '' } = match.groups ?? {};
    const before = text.slice(0, match.index);
    const phrase = match[0]
      .slice(0, match[0].length - owns.length)
      .toLowerCase()
      .replace(/^(?:the )?(week|month|quarter|year)$/, 'this $1')
      .replace(/^(?:the )?day$/, 'today')
      .replace('this coming ', '');
    const isBare = Boolean(calendar) || (Boolean(weekday) && !phrase.includes(' '));
    const looksBack = wordsOf(before).some(isPast) && !LOOKS_AHEAD.test(before.slice(-40));
    const isLength = phrase.startsWith('in ') && (looksBack || recurs);
    // "USA Today" and "Black Friday" are names.
    const isName = /^\p{Lu}/u.test(match[0]) && /\b(?:Black|Cyber|Good) $/.test(before);
    const isTitle = !calendar && !weekday && /^\p{Lu}/u.test(match[0]) && /[\p{L}\d] $/u.test(before);
    const isQuoted = quotes.some(
      ({ 0: quote, index }) => index < match.index && match.index < index + quote.length,
    );
    const isNoDate = isName || isTitle || isQuoted || (/\b(?:the|our|a) $/.test(before) && !calendar);
    if ((calendar && hasYear) || (isBare && recurs) || isLength || isNoDate || /\bmay\b/.test(match[0]))
      continue;

    const asked = weekday && isBare && looksBack ? `last ${phrase}` : phrase;
    const forwardDate =
      !looksBack && (weekday ? !phrase.includes('last') : /\b(?:will|by|due|until)\b/.test(before));
    const date = chrono.parseDate(
      asked,
      { instant, timezone: 0 },
      { forwardDate: forwardDate && (isBare || phrase.startsWith('this ')) && Boolean(calendar ?? weekday) },
    );
    const isYearInDoubt =
      calendar && !looksBack && !forwardDate && Math.abs(Number(date) - Number(instant)) > SEASON_MS;
    if (!date || isYearInDoubt) continue;

    const [preposition, when] = spell(phrase, date);
    result += text.slice(end, match.index);
    end = match.index + match[0].length;
    if (isQuotation)
      result += `${match[0]} [${calendar ? date.getUTCFullYear() : when.replace(/^\w+day /, '')}]`;
    else if (calendar)
      result += `${calendar}${/\d(?:st|nd|rd|th)?$/.test(calendar) ? ',' : ''} ${date.getUTCFullYear()}${owns}`;
    else if (owns) result += `${when}'s`;
    else result += PREPOSITION_BEFORE.test(before) ? when : `${preposition} ${when}`;
  }
  return end === 0 ? text : capitalise(result + text.slice(end));
}

/** In these languages the word for "tomorrow" also means "morning". */
const MORNING = /(?:\bam|guten|jeden|\bla|esta|cada|\bde) $/i;

/**
 * Puts calendar dates, counted in UTC from `instant`, in place of phrases such as "next Friday". In other
 * languages than English the date follows the phrase in brackets. A habit's weekday stays a weekday.
 */
export async function resolveDates(
  text: string,
  instant: Date,
  { language, ...manner }: { language: Language } & Manner,
): Promise<string> {
  // Its sixteen locales take 20 MB, which a process that reads no source need not hold.
  const chrono = await import('chrono-node');
  if (language === 'en') return resolveEnglish(chrono, text, instant, manner);
  if (language === 'other' || manner.isHabit) return text;
  return chrono[language]
    .parse(text, { instant, timezone: 0 })
    .filter(({ start }) => start.isCertain('day') || start.isCertain('weekday'))
    .filter(
      (found) =>
        !/\d{4}/.test(found.text) &&
        !(/morgen|mañana/i.test(found.text) && MORNING.test(text.slice(0, found.index))),
    )
    .reduceRight((result, found) => {
      const end = found.index + found.text.trimEnd().length;
      const isJustPassed =
        found.start.isCertain('weekday') &&
        !found.start.isCertain('day') &&
        !LAST.test(found.text) &&
        isoDay(found.date()) < isoDay(instant);
      const date = new Date(found.date().getTime() + (isJustPassed ? 7 * DAY_MS : 0));
      return `${result.slice(0, end)} (${isoDay(date)})${result.slice(end)}`;
    }, text);
}

const LAST = /letzt|vergangen|dernier|pasado|passad|scors|vorige|afgelopen|прошл|上|先|前/i;
