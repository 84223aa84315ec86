import { languageOf } from '../language/language.js';
import type { Chunk, SourceText } from './candidate.js';

type Chrono = typeof import('chrono-node');
type Found = ReturnType<Chrono['parse']>[number];

/** The first and the last day that a phrase can mean, as YYYY-MM-DD. */
type Span = [string, string];

const DAY_MS = 86_400_000;
const ISO_DATE = /(?<![\d-])\d{4}-\d\d(?:-\d\d)?(?![\d-])/g;
const TIME_OF_DAY = /\d{1,2}:\d\d(?: ?[ap]m\b)?|\d{1,2} ?[ap]m\b/gi;
/** Deadlines that the parser does not read by itself. */
const END_OF = /\bend of (?:the )?(week|month|year)\b/gi;

export const isoDay = (date: Date, daysLater = 0): string =>
  new Date(date.getTime() + daysLater * DAY_MS).toISOString().slice(0, 10);

export const hasTimeOfDay = (text: string): boolean => text.search(TIME_OF_DAY) >= 0;

function datesIn(chrono: Chrono, text: string, instant: Date, forwardDate: boolean): Found[] {
  const language = languageOf(text);
  // The language of a short text is a guess, and English dates turn up in any.
  const parsers = language === 'en' || language === 'other' ? [chrono.en] : [chrono[language], chrono.en];
  return parsers.flatMap((parser) => parser.parse(text, { instant, timezone: 0 }, { forwardDate }));
}

function spansOf({ start, end, text }: Found): Span[] {
  const date = start.date();
  const day = (later: number): Span => [isoDay(date, later), isoDay(date, later)];
  const [year, month] = [isoDay(date).slice(0, 4), isoDay(date).slice(0, 7)];
  if (end) return [[isoDay(date), isoDay(end.date())]];
  // People disagree on which Friday is "next Friday".
  if (start.isCertain('weekday') && !start.isCertain('day')) return [day(-7), day(0), day(7)];
  if (/week/i.test(text)) return [[isoDay(date, -6), isoDay(date, 6)]];
  if (/year/i.test(text)) return [[`${year}-01-01`, `${year}-12-31`]];
  return start.isCertain('month') && !start.isCertain('day') ? [[`${month}-01`, `${month}-31`]] : [day(0)];
}

/** The days that some turns speak of or were said on, against which a rewording's dates are checked. */
export class CitedDays {
  private constructor(
    private readonly chrono: Chrono,
    private readonly spans: Span[],
    private readonly instant: Date,
  ) {}

  static async of(chunks: Chunk[], source: SourceText): Promise<CitedDays> {
    const chrono = await import('chrono-node');
    const spans = chunks.flatMap(({ text, at }): Span[] => {
      const instant = at ?? source.occurred_at;
      const plain = text.replace(END_OF, 'this $1');
      const found = [true, false].flatMap((forward) => datesIn(chrono, plain, instant, forward));
      return [[isoDay(instant), isoDay(instant)], ...found.flatMap(spansOf)];
    });
    return new CitedDays(chrono, spans, source.occurred_at);
  }

  /** Takes a day, a month or a year, in ISO form. */
  includes(date: string): boolean {
    return this.spans.some(
      ([first, last]) => first.slice(0, date.length) <= date && date <= last.slice(0, date.length),
    );
  }

  /** Whether a text says when, in words that depend on the day that they were said. */
  isRelative(text: string): boolean {
    return datesIn(this.chrono, text, this.instant, false).some((found) => !/\d{4}/.test(found.text));
  }

  /** Takes the calendar dates that are borne out from a text, and leaves any others and the times of day. */
  without(text: string): string {
    const dated = datesIn(this.chrono, text, this.instant, false).filter(({ start, end, text: phrase }) =>
      [start, end ?? start].every(
        (side) =>
          /\d/.test(phrase) &&
          side.isCertain('month') &&
          this.includes(isoDay(side.date()).slice(0, side.isCertain('day') ? 10 : 7)),
      ),
    );
    return dated
      .reduce(
        (rest, found) => rest.replace(found.text, ` on ${found.text.match(TIME_OF_DAY)?.join(' ') ?? ''} `),
        text,
      )
      .replace(ISO_DATE, (date) => (this.includes(date) ? 'on' : date))
      .replace(/(?<=\b(?:in|of|since|Q[1-4]) )\d{4}\b(?!-)/g, (year) => (this.includes(year) ? 'on' : year));
  }
}
