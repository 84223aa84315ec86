// Finds "who" and "when" at the start of a line, in either order and under any decoration.
import { withPlainSpaces } from '../text/controls.js';

const DATE = String.raw`(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|(?:\p{Lu}\p{Ll}{2,8}\.? \d\d?|\d\d? \p{L}{3,9}\.?),? \d{4})`;
const CLOCK = String.raw`(?:${DATE},?(?: at | {1,2}|T))?\d{1,3}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?(?: ?[AaPp]\.? ?[Mm]\b\.?|Z|[+-]\d\d:\d\d(?![:\d])| [+-]\d{4})?(?: UTC| GMT)?`;
const EMPHASIS = String.raw`[*_\x60]{0,3}`;
const stamp = (group: string): string =>
  String.raw`${EMPHASIS}(?:\\?\[|[(@])?(?<${group}>${CLOCK})(?: ?(?:[-–,]|-->) ?${CLOCK})?(?:\\?\]|\))?${EMPHASIS}`;
const LEAD = String.raw`^\s{0,2}(?:(?:>>?|[-•]|\*(?= )|#{1,6}|(?!${DATE})\d\d?[.)](?= +[\p{L}*])) {0,3})?`;
const BETWEEN = String.raw`(?:\s{0,4}[-–—|•·,])?\s{1,8}`;
const PHONE = String.raw`\+?\d[\d ()*-]{6,20}\d`;
const NAME = String.raw`(?:~ )?(?<name>${PHONE}|[\p{L}\p{N}@][^:：*\t]{0,99}?)`;
const WHO = String.raw`${EMPHASIS}\[?${NAME}\]?${EMPHASIS}`;
const WHEN_FIRST = String.raw`(?:${stamp('before')}:?${BETWEEN})`;

const pattern = (source: string): RegExp => new RegExp(LEAD + source, 'u');
const WITH_COLON = pattern(
  String.raw`${WHEN_FIRST}?${WHO}(?:${BETWEEN}${stamp('after')})?\s?(?::(?:\*\*|__)?(?:\s+|$|(?=\p{Lu}\p{Ll}))|：${EMPHASIS}\s*)`,
);
const IN_BRACKETS = pattern(
  String.raw`${WHEN_FIRST}?(?:\*\*)?\\?[[<](?<name>\p{L}[^\][<>:\\]{1,59}?)(?:${BETWEEN}${stamp('after')})?\\?[\]>](?:\*\*)?:?\s+(?=\S)`,
);
const WITH_TIME = pattern(String.raw`${WHO}(?:\s{1,4}(?=[[(])|\s{2,8})${stamp('after')}\s+(?=\S)`);
const IN_BOLD = /^\*\*(?<name>\p{Lu}[^:*]{1,39}?)(?<!\.)\*\* +(?:[-–—] )?(?=\p{L})/u;
const HEADINGS = [
  pattern(String.raw`${WHEN_FIRST}${WHO}$`),
  pattern(String.raw`(?!${DATE})${WHO}:?${EMPHASIS}${BETWEEN}${stamp('after')}$`),
];
const MARKED = /^(?:#{1,6} +[*_]{0,3}|[*_]{2,3})(?<name>\p{L}[^:*]{0,59}?)[*_]{0,3}$/u;
const BARE_STAMP = pattern(`${stamp('before')}$`);
const DATED = pattern(String.raw`\[?(?=${DATE})${WHEN_FIRST}`);
const LONGEST_LABEL = 180;

export interface Label {
  name: string;
  /** What follows the label on its line. */
  rest: string;
  /** The time as it is written, with its date if it has one. */
  when?: string;
  /** `[mira]` and `<mira>`, which is also how lists and logs tag their lines. */
  isBracketed?: boolean;
  /** `**Mira** text`, with no colon. */
  isBold?: boolean;
}
export type LabelStyle = (text: string) => Label | undefined;

/** Phones put marks of writing direction around names and times. The length stays the same. */
const opening = (text: string): string =>
  withPlainSpaces(text.slice(0, LONGEST_LABEL)).replace(/[\u200e\u200f\u202a-\u202e]/g, ' ');

function labelBy(expression: RegExp, text: string): Label | undefined {
  const match = expression.exec(opening(text));
  if (!match?.groups?.name) return undefined;
  const when = match.groups.before ?? match.groups.after;
  let name = match.groups.name
    .replace(/\\(?=\W|_)/g, '')
    .replace(/\s+/g, ' ')
    .trim();
  // A chat in a meeting says who a message is for, too.
  if (when) name = /^From (.+?)(?: [Tt]o .+)?$/.exec(name)?.[1] ?? name;
  if (name.includes('[') && !name.includes(']')) name += ']';
  return { name, rest: text.slice(match[0].length).trimStart(), when };
}

/** The speech follows on the same line: `Name: text`, `[Name] text` or `Name (0:04) text`. */
export const inlineLabel: LabelStyle = (text) => {
  const bracketed = labelBy(IN_BRACKETS, text);
  if (bracketed && !isBareTime(bracketed.rest) && !labelBy(WITH_COLON, bracketed.rest)?.name.includes(' '))
    return { ...bracketed, isBracketed: !bracketed.when && !/^[^ ]*\]:/.test(text) };
  const label = labelBy(WITH_COLON, text) ?? labelBy(WITH_TIME, text);
  const bold = label ? undefined : labelBy(IN_BOLD, text);
  return bold ? { ...bold, isBold: true } : label;
};

/** The name and the time have a line to themselves. */
export const headingLabel: LabelStyle = (text) =>
  text.length > LONGEST_LABEL || !/\d:\d\d/.test(text) || isBareTime(text)
    ? undefined
    : HEADINGS.map((heading) => labelBy(heading, text)).find(Boolean);

/** The name alone, as a Markdown heading or in bold. */
export const markedLabel: LabelStyle = (text) =>
  text.length > LONGEST_LABEL ? undefined : labelBy(MARKED, text);

export const isBareTime = (text: string): boolean =>
  text.length <= LONGEST_LABEL && BARE_STAMP.test(opening(text));

export const opensWithDateAndTime = (text: string): boolean => DATED.test(opening(text));
