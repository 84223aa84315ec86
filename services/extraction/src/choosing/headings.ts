import type { MemoryType, SentenceMarks } from '#contracts';
import { withoutMarkup } from '../language/filler.js';
import { type Statement, textOf } from './statements.js';

const LISTS: [RegExp, MemoryType][] = [
  [/^(?:key )?decisions\W*$/i, 'decision'],
  [/^(?:actions|action items|next steps)\W*$/i, 'commitment'],
  [/^open questions\W*$/i, 'question'],
];
const BULLET = /^(?:[-*+•]|\d+[.)]) /;
const DONE_OR_EMPTY = /^(?:\[[xX]\]|~~|None\b|N\/A)/;
/** A scribe's label for one action item, which may name its owner: "AI(jonas):". */
const ACTION_LABEL = /^(?:AI|ACTION|Action(?: [Ii]tem)?)(?: ?\((?<owner>[^()]{1,40})\))?: (?=\S)/;
/** How much likelier an item is to be worth keeping when its writer has listed it as such. */
const ODDS_OF_A_LISTED_ITEM = 50;

/** The type that a heading such as "Decisions" gives to its list. */
export const typeHeadedBy = (text: string): MemoryType | undefined =>
  LISTS.find(([heading]) => heading.test(withoutMarkup(text)))?.[1];

/** The label's owner is kept, since the task may name none. */
export const withoutActionLabel = (text: string): string =>
  text.replace(ACTION_LABEL, (_label, owner?: string) => (owner ? `${owner}: ` : ''));

/** The items of such lists, however far from their heading, and action items that are labelled one by one. */
export function listedTypes(statements: Statement[]): Map<Statement, MemoryType> {
  const types = new Map<Statement, MemoryType>();
  let type: MemoryType | undefined;
  for (const statement of statements.filter(({ startsLine, chunk }) => startsLine && chunk.role === null)) {
    const text = textOf(statement);
    if (!BULLET.test(text) || typeHeadedBy(text)) type = typeHeadedBy(text);
    else if (type && !DONE_OR_EMPTY.test(text.replace(BULLET, ''))) types.set(statement, type);
    if (ACTION_LABEL.test(withoutMarkup(text))) types.set(statement, 'commitment');
  }
  return types;
}

export function asListed(marks: SentenceMarks, type: MemoryType | undefined): SentenceMarks {
  const odds = marks.keep * ODDS_OF_A_LISTED_ITEM;
  return type ? { ...marks, type, first_word: 0, keep: odds / (odds + 1 - marks.keep) } : marks;
}
