import { withPlainSpaces } from '../text/controls.js';
import type { Line } from '../text/lines.js';
import type { Voice } from './conversation.js';

const CLOCK = String.raw`(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4},?[ T])?\d{1,3}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?(?:\s?[AaPp][Mm]|Z)?`;
const STAMP = String.raw`[[(]?${CLOCK}(?: ?[-–] ?${CLOCK})?[\])]?`;
const NAME = String.raw`[\p{L}\p{N}@][^:：*\t]{0,59}?`;
const BOLD = String.raw`(?:\*\*|__)?`;

/** `Name: text`, with or without a bullet, bold type, or a time before or after the name. */
const INLINE = new RegExp(
  String.raw`^(?:>>|[-*•])? ?(?:${STAMP}\s{1,4}(?:[-–] )?)?${BOLD}(?<name>${NAME})${BOLD}(?:\s{1,4}${STAMP})?${BOLD}\s?(?::${BOLD}(?:\s+|$|(?=\p{Lu}\p{Ll}))|：${BOLD}\s*)`,
  'u',
);
/** The name and the time on a line of their own, as Otter, Teams and Fathom write them. */
const HEADING = new RegExp(
  String.raw`^(?:${BOLD}(?<name>${NAME})${BOLD}\s{1,8}${STAMP}${BOLD}|@?${STAMP} [-–] (?<after>${NAME}))$`,
  'u',
);
const BARE_STAMP = new RegExp(`^${STAMP}$`);
const LONGEST_LABEL = 140;

const NOT_A_SPEAKER = new RegExp(
  String.raw`^(?:date|time|when|where|location|duration|title|subject|topic|re|from|to|cc|project|purpose|status|` +
    String.raw`attendees|participants|speakers|present|absent|apologies|source|language|kind|important|warning|ps|nb|fyi|` +
    String.raw`todo|budget|deadline|due|total|reminder|update|example|tags|link|url|confidential|classification|` +
    String.raw`(?:action|decision|action item|next step|(?:step|option|item|phase) \w+)s?)$|` +
    String.raw`\b(?:meeting|transcript|recording|notes?|minutes|agenda|summary|keywords|sync|stand-?up|kick-?off|call|review|exported|generated)\b`,
  'i',
);
const NAME_WORD =
  /^(?:[^\p{Ll}]|(?:van|von|de[lnr]?|d[aiu]|dos|l[ae]|bin|ibn|al|el|te[nr]|of)$|(?:al-|el-|d'|i)\p{Lu})/u;

export interface Label {
  name: string;
  /** What follows the label on its line. */
  rest: string;
}
export type LabelStyle = (text: string) => Label | undefined;

export const inlineLabel: LabelStyle = (text) => {
  const match = INLINE.exec(withPlainSpaces(text.slice(0, LONGEST_LABEL)));
  const name = match?.groups?.name?.trim();
  return match && name ? { name, rest: text.slice(match[0].length).trimStart() } : undefined;
};

export const headingLabel: LabelStyle = (text) => {
  const groups = text.length > LONGEST_LABEL ? undefined : HEADING.exec(withPlainSpaces(text))?.groups;
  const name = (groups?.name ?? groups?.after)?.trim();
  return name ? { name, rest: '' } : undefined;
};

export const isBareTime = (text: string): boolean => text.length <= LONGEST_LABEL && BARE_STAMP.test(text);

function looksLikeName(name: string): boolean {
  const words = name
    .replace(/\(.*\)$/, '')
    .trim()
    .split(/\s+/);
  if (!/\p{L}/u.test(name) || /[!?;"。，、]/.test(name) || words.length > 5) return false;
  return words.length === 1 || words.every((word) => NAME_WORD.test(word));
}

/** How often each label occurs in the opening lines. */
export function countLabels(head: Pick<Line, 'text'>[], style: LabelStyle): Map<string, number> {
  const counts = new Map<string, number>();
  for (const line of head) {
    const name = style(line.text)?.name;
    if (name) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return counts;
}

/** Tells "Priya Raman:" from "Here's the thing:" and "Date:". A short label that keeps recurring is a name in any case. */
export function isSpeaker(name: string, counts: Map<string, number>): boolean {
  const times = counts.get(name) ?? 0;
  if (NOT_A_SPEAKER.test(name)) return times >= 3 && name.includes(' ') && looksLikeName(name);
  return looksLikeName(name) || (times >= 2 && /\p{L}/u.test(name) && name.split(' ').length <= 3);
}

export const isMachine = (name: string): boolean =>
  /^(?:system(?:[ _]prompt)?|tool(?:[ _](?:call|use|output|result))?|thinking)(?: ?\(.*\))?$/i.test(name);

export function voiceOf(name: string): Voice {
  if (/^(?:user|human)$/i.test(name)) return { speaker: null, role: 'user' };
  if (/^(?:assistant|ai|chatgpt)$/i.test(name) && name !== 'Ai') return { speaker: null, role: 'assistant' };
  return { speaker: name.normalize(), role: null };
}
