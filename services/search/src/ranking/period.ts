import { casual } from 'chrono-node/en';

export const DAY_MS = 86_400_000;

/** From `start` up to `end`, in milliseconds. */
export interface Period {
  start: number;
  end: number;
  /** The words that named it. */
  wording: string;
}

const MONTH =
  'jan(?:uary)?|feb(?:ruary)?|march|april|may|june|july|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?';
/** The parser would also take "a second", "sat" and "now" for dates. */
const DATE_WORDING = new RegExp(
  String.raw`\b(?:${MONTH}|yesterday|today|tomorrow|ago|(?:last|this|next) (?:week|month|year|\w+day)|\d{4}-\d\d-\d\d)\b`,
  'i',
);
const YEAR = /\b(?:in|of|during) ((?:19|20)\d\d)\b/i;

function periodAround(date: Date, unit: string): Omit<Period, 'wording'> {
  const [year, month, day] = [date.getUTCFullYear(), date.getUTCMonth(), date.getUTCDate()];
  if (unit === 'year') return { start: Date.UTC(year, 0), end: Date.UTC(year + 1, 0) };
  if (unit === 'month') return { start: Date.UTC(year, month), end: Date.UTC(year, month + 1) };
  const start = Date.UTC(year, month, unit === 'week' ? day - ((date.getUTCDay() + 6) % 7) : day);
  return { start, end: start + (unit === 'week' ? 7 : 1) * DAY_MS };
}

/** The time that an English query names, such as "3 May 2023" or "last week", in UTC. */
export function periodNamedIn(query: string, now: number): Period | undefined {
  const dates = DATE_WORDING.test(query) ? casual.parse(query, { instant: new Date(now), timezone: 0 }) : [];
  const found = dates.find(({ text, start }) => DATE_WORDING.test(text) && start.date().getTime() >= 0);
  if (!found) {
    const [wording, year] = YEAR.exec(query) ?? [];
    return wording ? { ...periodAround(new Date(`${year}-01-01`), 'year'), wording } : undefined;
  }
  const isOneDay = found.start.isCertain('day') || found.start.isCertain('weekday');
  const unit = /\b(week|month|year)s?\b/.exec(found.text.toLowerCase())?.[1] ?? (isOneDay ? 'day' : 'month');
  return {
    start: periodAround(found.start.date(), unit).start,
    end: periodAround((found.end ?? found.start).date(), unit).end,
    wording: found.text,
  };
}

/** People tell of a thing in the days after it, and seldom long before. */
export const DAYS_BEFORE = 1;
export const DAYS_AFTER = 7;

/** 1 within the period, falling towards 0 outside it. */
export function closenessTo({ start, end }: Period, time: number): number {
  const distance = Math.max(0, (start - time) / DAYS_BEFORE, (time - end) / DAYS_AFTER);
  return Math.exp(-distance / DAY_MS);
}
