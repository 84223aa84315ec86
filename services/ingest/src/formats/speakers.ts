import type { Line } from '../text/lines.js';
import type { Voice } from './conversation.js';
import type { LabelStyle } from './labels.js';

const NOT_A_SPEAKER = new RegExp(
  String.raw`^(?:dates?|times?|when|where|location|duration|title|subject|topic|re|from|to|cc|project|purpose|status|` +
    String.raw`name|e-?mail|phone|room|slides?|presentation|conclusion|results?|goals?|details|` +
    String.raw`attendees|participants|speakers|present|absent|apologies|source|language|kind|important|warning|ps|nb|fyi|` +
    String.raw`chairs?|scribes?|scribenick|regrets|announcements?|consensus|resolution|resolved|proposal|proposed|info|warn|error|debug|` +
    String.raw`todo|budget|deadline|due|total|reminder|update|example|tags|link|url|next|discussion|vote|poll|(?:github )?issue|confidential|classification|` +
    String.raw`(?:action|decision|action item|next step|(?:step|option|item|phase) \w+)s?)$|` +
    String.raw`\b(?:meeting|transcript|recording|notes?|minutes|agenda|summary|keywords|sync|stand-?up|kick-?off|call|review|exported|generated)\b`,
  'i',
);
const NAME_WORD =
  /^(?:[^\p{Ll}]|(?:van|von|de[lnr]?|d[aiu]|dos|l[ae]|bin|ibn|al|el|te[nr]|of)$|(?:al-|el-|d'|i)\p{Lu})/u;

const PHONE = /^\+\d[\d ()*-]{7,}$|^\d[\d ]*\*{3,}\d+$/;
/** What people add to a display name: pronouns, a company or a team. */
const AFTER_NAME = /\s*[|([<].*| [-–—/@·] .*|, (?:s?he|they)\b.*| (?:s?he|they)\/.*/i;

export function looksLikeName(label: string): boolean {
  if (PHONE.test(label)) return true;
  const name = label.replace(AFTER_NAME, '');
  const words = name.trim().split(/\s+/);
  if (!/\p{L}/u.test(name) || /[!?;"。，、]/.test(name) || words.length > 5) return false;
  return words.length === 1 || words.every((word) => NAME_WORD.test(word));
}

/** A line that is a name and no more, unlike "Okay." */
export const isNameLine = (text: string): boolean =>
  text.length <= 60 && /^\p{Lu}[^:]*[^.,:…]$/u.test(text) && looksLikeName(text);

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
  if (NOT_A_SPEAKER.test(name.replace(AFTER_NAME, '')))
    return times >= 3 && name.includes(' ') && looksLikeName(name);
  return looksLikeName(name) || (times >= 2 && /\p{L}/u.test(name) && name.split(' ').length <= 3);
}

export const isMachine = (name: string): boolean =>
  /^(?:system(?:[ _]prompt)?|tool(?:[ _](?:call|use|output|result|response)s?)?|function[ _](?:call|output|result)|plugin|thinking)(?: ?\(.*\))?$/i.test(
    name,
  );

/** Only names that no person has. Others, such as Claude, are roles only in a chat. */
export function voiceOf(name: string): Voice {
  if (/^(?:user|human)$/i.test(name)) return { speaker: null, role: 'user' };
  if (/^(?:(?:ai )?assistant|ai|(?:chatgpt|(?:github )?copilot)(?: said)?)$/i.test(name) && name !== 'Ai')
    return { speaker: null, role: 'assistant' };
  return { speaker: name.normalize(), role: null };
}
