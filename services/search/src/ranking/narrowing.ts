import type { MemoryType } from '#contracts';
import { termsOf } from '#text';
import { periodNamedIn, type Period } from './period.js';

/** A narrowing is short, and the date parser is slow. */
const READ_FOR_NARROWING = 500;

/** What people call each type of memory. */
const TYPE_NAMES: [MemoryType, RegExp][] = [
  ['campaign_outcome', /\b(?:campaigns?[ _](?:outcomes?|results?|history)|outcomes)\b/gi],
  ['customer_feedback', /\b(?:(?:customer|client)[ _])?feedback\b/gi],
  ['decision', /\b(?:decisions?|decided?)\b/gi],
  ['commitment', /\b(?:commitments?|tasks?|to-?dos?|action items?|promise[ds]?)\b/gi],
  ['preference', /\bpreferences?\b/gi],
  ['stakeholder', /\bstakeholders?\b/gi],
  ['question', /\bquestions?\b/gi],
  ['lesson', /\b(?:lessons?(?: learn(?:ed|t))?|learnings)\b/gi],
  ['process', /\b(?:process(?:es)?|procedures?)\b/gi],
  ['correction', /\bcorrections?\b/gi],
  ['fact', /\bfacts?\b/gi],
];

/** Words that ask for memories, and say nothing of which. */
const ASKING = new Set(
  termsOf(`show list give get find search look tell remind recall know remember happened please want see
    all every everything anything information info details notes memories recent recently latest new
    made noted saved stored discuss talk say far`),
);
const ASKS_FOR_ALL = /\b(?:everything|memories|happened|know|remember|recent(?:ly)?|latest)\b/i;
const STILL_OPEN = /\b(?:open|outstanding)\b/i;
const DUE = /\b(?:(overdue|past due)|due|deadlines)\b/i;
const END_OF_TIME = Date.UTC(10_000, 0);
const BEFORE_TOPIC = /\b(?:about|on|regarding|concerning|for)\b/gi;
const ASKER = /^\W*(?:me|myself|(?:the|this) user)(?: so far)?\W*$/i;

/** How an English query narrows itself in plain words. */
export interface Narrowing {
  types: MemoryType[];
  period: Period | undefined;
  isStillOpen: boolean;
  /** Set when it asks what is due. */
  due?: { start?: number; end: number };
  /** What it is about, less the asking: "Sarah" of "everything on Sarah". Undefined when it only asks for a list. */
  topic: string | undefined;
  isAboutAsker: boolean;
  /** "Show me all lessons" asks for a type, but "lessons" alone may mean piano lessons. */
  isRequest: boolean;
}

/** Undefined when the words say anything besides asking for memories of some types. */
function readAsking(words: string): Pick<Narrowing, 'types' | 'isRequest' | 'isStillOpen'> | undefined {
  const types = TYPE_NAMES.filter(([, name]) => words.search(name) >= 0).map(([type]) => type);
  const isStillOpen = types.length > 0 && STILL_OPEN.test(words);
  const rest = TYPE_NAMES.reduce((left, [, name]) => left.replace(name, ' '), words);
  const others = termsOf(isStillOpen ? rest.replace(STILL_OPEN, ' ') : rest);
  if (!others.every((term) => ASKING.has(term))) return undefined;
  return { types, isRequest: isStillOpen || others.length > 0, isStillOpen };
}

export function narrowingOf(text: string, now: number): Narrowing {
  const period = periodNamedIn(text.slice(0, READ_FOR_NARROWING), now);
  const plain = { types: [], period, isStillOpen: false, topic: text, isAboutAsker: false, isRequest: false };
  if (text.length > READ_FOR_NARROWING) return plain;

  const undated = period ? text.replace(period.wording, ' ') : text;
  for (const { 0: preposition, index } of [...undated.matchAll(BEFORE_TOPIC)].reverse()) {
    const asking = readAsking(undated.slice(0, index));
    const topic = undated.slice(index + preposition.length).trim();
    if (!asking || !(asking.isRequest || asking.types.length > 0)) continue;
    if (ASKER.test(topic)) return { ...plain, ...asking, topic: undefined, isAboutAsker: true };
    if (!readAsking(topic)) return { ...plain, ...asking, topic };
  }

  const [dueWord = '', overdue] = DUE.exec(undated) ?? [];
  const asking = readAsking(undated.replace(dueWord, ' '));
  // Nothing has happened in a time to come, so a query about one asks what is due then.
  if (asking && (dueWord || (period && period.start > now))) {
    const due = overdue ? { end: now } : (period ?? { end: END_OF_TIME });
    return { ...plain, topic: undefined, period: undefined, isStillOpen: true, due };
  }
  // One word alone, such as "latest" or "May", is sought as a word.
  const isPhrase = /\S\s+\S/.test(text);
  const asksForList =
    asking && (asking.types.length > 0 || (isPhrase && (period || ASKS_FOR_ALL.test(text))));
  return asksForList ? { ...plain, ...asking, topic: undefined } : plain;
}
