import type { DateOrder } from '#contracts';
import { withPlainSpaces } from './controls.js';

export interface Moment {
  at: Date;
  /** Minutes east of UTC, where the writer gave an offset. It decides which day was "today". */
  utcOffset?: number;
}
export type { DateOrder };

const MONTHS = new Map<string, number>([['sept', 9]]);
for (const locale of ['en', 'de', 'fr', 'es', 'it', 'nl', 'pt']) {
  for (const length of ['long', 'short'] as const) {
    const names = new Intl.DateTimeFormat(locale, { month: length, timeZone: 'UTC' });
    for (let month = 1; month <= 12; month++)
      MONTHS.set(
        names
          .format(Date.UTC(2000, month - 1))
          .toLowerCase()
          .replace('.', ''),
        month,
      );
  }
}
/** Hours east of UTC, for the abbreviations that mail defines and Europe's. */
const ZONES = new Map(
  Object.entries({
    EST: -5,
    EDT: -4,
    CST: -6,
    CDT: -5,
    MST: -7,
    MDT: -6,
    PST: -8,
    PDT: -7,
    BST: 1,
    CET: 1,
    CEST: 2,
  }),
);

const MONTH = `(?<month>${[...MONTHS.keys()].join('|')})\\.?`;
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th|er|\.)?`;
// In 10:00-11:00 the second time is an end, not an offset.
const ZONE = String.raw`(?<zone>(?:GMT|UTC) ?[+-]\d\d?(?::?\d\d)?|[+-]\d{4}|(?<= |T[\d:.]{5,20}|:\d\d:[\d.]{2,12})[+-]\d\d:\d\d(?!:)|\+\d\d:\d\d|(?:Z|GMT|UTC|${[...ZONES.keys()].join('|')})\b)`;
const CLOCK = String.raw`(?:(?:T|,? {1,3}(?:at |um |à |[-–|·] )?)(?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d(?:\.\d+)?))?(?: ?(?<half>[ap])\.? ?m\b\.?)?(?: ?${ZONE})?)?`;
const SPELLINGS = [
  String.raw`(?<year>\d{4})(?:[-/年]|\. ?)(?<month>\d\d?)(?:[-/月]|\. ?)(?<day>\d\d?)日?`,
  String.raw`${DAY} ?(?:of |de )?${MONTH},? ?(?:de )?(?<year>\d{4})`,
  String.raw`(?<day>\d\d?)[-/]${MONTH}[-/](?<year>\d{4}|\d\d)`,
  String.raw`(?<!\p{L})${MONTH} ${DAY}(?:, ?| )(?<year>\d{4})`,
  // 1.2.10 is a version.
  String.raw`(?<![\dv]\.?)(?!(?:\d\.\d\d?|\d\d\.\d)\.\d\d(?!\d|, \d))(?<first>\d\d?)(?<mark>[-/.])(?<next>\d\d?)\k<mark>(?<year>\d{4}|\d\d)(?!\.\d)`,
  String.raw`(?<![\w#])(?:GMT)?(?<year>20\d\d)(?<month>\d\d)(?<day>\d\d)(?![a-su-z])`,
].map((spelling) => new RegExp(String.raw`(?<!\d)${spelling}(?!\d)${CLOCK}`, 'iu'));
const LONGEST = 200;

type Parts = Record<string, string | undefined>;

function storable(date: Date): Date | undefined {
  const year = date.getUTCFullYear();
  return year >= 1900 && year <= 9999 ? date : undefined;
}

function offsetOf(zone = ''): number {
  const [, sign, hours, minutes = 0] = /([+-])(\d\d?):?(\d\d)?$/.exec(zone) ?? [];
  if (!sign) return 60 * (ZONES.get(zone.toUpperCase()) ?? 0);
  return Number(`${sign}1`) * (60 * Number(hours) + Number(minutes));
}

function monthAndDay({ month, day, first, next, mark }: Parts, order?: DateOrder): [number, number] {
  if (month) return [MONTHS.get(month.toLowerCase()) ?? Number(month), Number(day)];
  const [one, other] = [Number(first), Number(next)];
  if (other > 12) return [one, other];
  if (one > 12 || one === other || mark === '.' || order === 'day_first') return [other, one];
  return order ? [one, other] : [NaN, NaN];
}

function momentFrom(parts: Parts, order?: DateOrder): Moment | undefined {
  const { year = '', hour = 0, minute = 0, second = 0, half, zone } = parts;
  const [month, day] = monthAndDay(parts, order);
  const midnight = new Date(Date.UTC(Number(year.padStart(4, '20')), month - 1, day));
  if (midnight.getUTCMonth() !== month - 1 || /^0\d{3}$/.test(year)) return undefined;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hour);
  const utcOffset = offsetOf(zone);
  const minutes = 60 * hours + Number(minute) - utcOffset;
  const at = storable(new Date(midnight.getTime() + 60_000 * minutes + Math.round(1000 * Number(second))));
  return at && (utcOffset ? { at, utcOffset } : { at });
}

/** The first date in a line, and the words around it. `moment` is undefined when it can be read in two ways, or none. */
export function findDate(
  line: string,
  order?: DateOrder,
): { moment?: Moment; before: string; after: string } | undefined {
  const text = withPlainSpaces(line.slice(0, LONGEST));
  if (!/\d\d/.test(text)) return undefined;
  const [match] = SPELLINGS.map((spelling) => spelling.exec(text))
    .filter((found) => found !== null)
    .sort((one, other) => one.index - other.index);
  if (!match?.groups) return undefined;
  const [before, after] = [text.slice(0, match.index), line.slice(match.index + match[0].length)];
  return { moment: momentFrom(match.groups, order), before, after };
}

/** A Unix time, or a date that can be read only one way. Without an offset it is UTC. */
export function momentOf(value: unknown, order?: DateOrder): Moment | undefined {
  if (typeof value === 'string') return findDate(value, order)?.moment;
  if (typeof value !== 'number' || value <= 0) return undefined;
  const at = storable(new Date(value < 1e11 ? value * 1000 : value));
  return at && { at };
}

export const timeOf = (value: unknown): Date | undefined => momentOf(value)?.at;
