// "- Mira: I will book it" is a turn. "* doc: fix a typo" and "- Billing: the export is slow" are topics.
import type { Line } from '../text/lines.js';
import type { Label, LabelStyle } from './labels.js';

export const BULLET = /^(?:[-*•]|\d\d?[.)]) /;
const OWN_WORDS = /\b(?:I(?![/.-])|[Mm]y|[Tt]hanks)\b|^(?:i|will|agreed?s?|yes|ok(?:ay)?)\b/;
const FULL_NAME = /^\p{Lu}[\p{L}.'’-]*,? \p{Lu}/u;
const ROLL_CALL = /^\W{0,8}(?:present|attend(?:ees|ance|ing)|participants|speakers|in attendance)\b/i;
const ENDS_IN_LINK = /^<?https?:\S+$|#\d+\]\(\S+\)$/;
const LONGEST_ENDING = 200;

const isLowerCase = (name: string): boolean => /^\p{Ll}/u.test(name);

/** The words of the list of those present. */
function rollCall(head: Line[]): Set<string> {
  let isOpen = false;
  const lines = head.filter(({ text }, index) => {
    const follows =
      BULLET.test(text) || ROLL_CALL.test(head[index - 1]?.text ?? '') || !head[index]?.afterBlank;
    return (isOpen = ROLL_CALL.test(text) || (isOpen && follows && !/^#|: /.test(text)));
  });
  return new Set(lines.flatMap(({ text }) => text.toLowerCase().match(/[\p{L}\d_-]+/gu) ?? []));
}

/** The labels that something shows to be people. */
function peopleIn(head: Line[], style: LabelStyle): Set<string> {
  const present = rollCall(head);
  const people = new Set<string>();
  const seen = new Set<string>();
  let last: string | undefined;
  for (const { text } of head) {
    const label = BULLET.test(text) ? style(text) : undefined;
    if (!label || ENDS_IN_LINK.test(label.rest.slice(-LONGEST_ENDING))) continue;
    const { name, rest } = label;
    const speaksAgain = seen.has(name) && name !== last && !isLowerCase(name);
    if (OWN_WORDS.test(rest) || present.has(name.toLowerCase()) || FULL_NAME.test(name) || speaksAgain)
      people.add(name);
    seen.add((last = name));
  }
  return people;
}

/** The labels of each list, as far as headings set lists apart. */
function listsIn(head: Line[], style: LabelStyle): string[][] {
  const lists: string[][] = [[]];
  for (const { text } of head) {
    const name = BULLET.test(text) && style(text)?.name;
    if (name) lists.at(-1)?.push(name);
    else if (text.startsWith('#')) lists.push([]);
  }
  return lists;
}

/** Narrows a style: an item speaks only in a list where another that is written like it is a person. */
export function withoutListedTopics(head: Line[], style: LabelStyle, isTranscript: boolean): LabelStyle {
  const people = peopleIn(head, style);
  const trustsCapitals = isTranscript && people.size === 0;
  for (const { text } of head) if (!BULLET.test(text)) people.add(style(text)?.name ?? '');
  const isBesidePerson = (name: string, list: string[]) =>
    (trustsCapitals && !isLowerCase(name)) ||
    list.some((other) => people.has(other) && isLowerCase(other) === isLowerCase(name));
  const lists = listsIn(head, style);
  const listed = new Set(lists.flat());
  const speakers = new Set(lists.flatMap((list) => list.filter((name) => isBesidePerson(name, list))));
  const known = [...speakers];

  const speaks = ({ name, rest, when, isBracketed }: Label): boolean => {
    if (when || isBracketed || name.startsWith('@')) return true;
    if (ENDS_IN_LINK.test(rest.slice(-LONGEST_ENDING))) return people.has(name) && rest.includes(' ');
    if (listed.has(name)) return speakers.has(name);
    // Further down than the head.
    return (
      people.has(name) || OWN_WORDS.test(rest) || known.some((one) => isLowerCase(one) === isLowerCase(name))
    );
  };
  return (text) => {
    const label = style(text);
    return label && (!BULLET.test(text) || speaks(label)) ? label : undefined;
  };
}
