// The date that a text gives for itself, as against the dates that it talks about.
import type { Line } from '../text/lines.js';
import { endsSentence } from '../text/paragraph.js';
import { type DateOrder, findDate, type Moment, momentOf } from '../text/time.js';
import type { Chunk, Conversation } from './conversation.js';

const HEADER_LINES = 15;
const LONGEST_TITLE = 160;
const DATE_FIELD =
  /^\W{0,6}(?:(?:meeting |call )?date(?:d| ?(?:&|and|\/) ?time| of (?:the )?meeting)?|when|time|held|recorded|created|exported|datum|fecha|data)(?: on| at)?\b/i;
/** What may stand beside a date without making a statement of it. */
const FILLER =
  /\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|the|at|from|to|[ap]\.?m|\d+(?:[ap]m|h)?)\b|[^\p{L}]/giu;
const LIES_ELSEWHERE =
  /\b(?:by|due|until|till|before|after|since|deadline|next|target|effective|expires?|launch(?:es)?|version|v)\b[^\p{L}]*(?:\p{L}+[^\p{L}]+){0,2}$/iu;
const HEADING = /^#{1,6}(?=\s)/;

const isFiller = (text: string): boolean => !text.replace(/\b[A-Z]{1,3}T\b|\bUTC\b/g, '').replace(FILLER, '');

/** `Date: 4 March 2024`, or a date on a line of its own. */
export function dateLine(text: string, order?: DateOrder): Moment | undefined {
  const found = text.length > LONGEST_TITLE ? undefined : findDate(text, order);
  if (!found || !isFiller(found.before.replace(DATE_FIELD, ''))) return undefined;
  const isField = DATE_FIELD.test(found.before) && !(endsSentence(text) && found.after.length > 20);
  return isField || (isFiller(found.after) && !/^[-*•] /.test(text)) ? found.moment : undefined;
}

/** "Meetings 2024, public notes, Dec 5" has its year apart from its day. */
function withYearBesideDay(title: string): string {
  const [year, other] = title.match(/\b20\d\d\b/g) ?? [];
  return year && !other && /\b\p{L}{3,9}\.? \d\d?$|\b\d\d? \p{L}{3,9}$/u.test(title)
    ? `${title} ${year}`
    : title;
}

export function dateInTitle(title = '', order?: DateOrder): Moment | undefined {
  const isTitle = title.length <= LONGEST_TITLE && !/^[-*•|] /.test(title);
  const found = isTitle ? findDate(withYearBesideDay(title), order) : undefined;
  if (!found || LIES_ELSEWHERE.test(found.before)) return undefined;
  const isStatement = endsSentence(title) || /\b(?:will|is|are|was|must|should)\b/.test(title);
  return isStatement && !/\b(?:minutes|notes|meeting held)\b/i.test(found.before) ? undefined : found.moment;
}

/** A date field counts before the title, and the title before a date that stands alone. `line` says nothing else. */
export function ownDate(opening: Line[], order?: DateOrder): { moment?: Moment; line?: number } {
  const header = opening.slice(0, HEADER_LINES).map(({ text }) => text);
  const bodyStart = header.findIndex(
    (text, index) => index > 0 && endsSentence(text) && !dateLine(text, order),
  );
  const above = bodyStart === -1 ? header : header.slice(0, bodyStart);
  const field = header.findIndex(
    (text, index) =>
      DATE_FIELD.test(text) &&
      dateLine(text, order) &&
      !header.slice(0, index).some((one) => /^#.*\bnext\b/i.test(one)),
  );
  if (field !== -1) return { moment: dateLine(header[field] ?? '', order), line: field };
  const alone = above.findIndex((text) => !HEADING.test(text) && dateLine(text, order));
  const titles = above.filter(
    (text, index) => index === 0 || (index < 4 && /^(?:#|\W*(?:title|meeting|subject)\W*:)/i.test(text)),
  );
  const titled = titles.map((title) => dateInTitle(title, order)).find(Boolean);
  const moment = alone === -1 ? undefined : dateLine(above[alone] ?? '', order);
  const agree = moment && (!titled || Math.abs(Number(moment.at) - Number(titled.at)) < 86_400_000);
  return agree ? { moment, line: alone } : { moment: titled };
}

export const datedBy = (moment?: Moment): Pick<Conversation, 'occurredAt' | 'utcOffset'> =>
  moment ? { occurredAt: moment.at, utcOffset: moment.utcOffset } : {};

export const dateInFilename = (filename = '', order?: DateOrder): Moment | undefined =>
  dateInTitle(
    filename
      .replace(/\.\w+$/, '')
      .replace(/(\d{4})_(\d\d)_/, '$1-$2-')
      .replaceAll('_', ' '),
    order,
  );

/** Running notes hold many meetings, each under a heading with its date. The first is the source's own. */
export function* inDatedSections(chunks: Iterable<Chunk>, own?: Moment, order?: DateOrder): Generator<Chunk> {
  let section: { moment: Moment; level: number } | undefined;
  let level = 0;
  let afterHeading = false;
  for (const chunk of chunks) {
    const depth = HEADING.exec(chunk.text)?.[0].length;
    if (depth) level = depth;
    if (depth && section && depth <= section.level) section = undefined;
    const [first = ''] = chunk.text.split('\n', 1);
    const isSectionDate: boolean = afterHeading && DATE_FIELD.test(first);
    const moment = depth ? dateInTitle(first, order) : isSectionDate ? momentOf(first, order) : undefined;
    if (moment) section = Number(moment.at) === Number(own?.at) ? undefined : { moment, level };
    afterHeading = depth !== undefined && !/\bnext\b/i.test(first);
    yield section && !chunk.at ? { ...chunk, ...section.moment } : chunk;
  }
}
