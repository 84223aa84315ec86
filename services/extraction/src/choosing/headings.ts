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
/** How much likelier an item is to be worth keeping when its writer has listed it as such. */
const ODDS_OF_A_LISTED_ITEM = 50;

/** The type that a heading such as "Decisions" gives to its list. */
export const typeHeadedBy = (text: string): MemoryType | undefined =>
  LISTS.find(([heading]) => heading.test(withoutMarkup(text)))?.[1];

/** The items of such lists, however far from their heading. */
export function listedTypes(statements: Statement[]): Map<Statement, MemoryType> {
  const types = new Map<Statement, MemoryType>();
  let type: MemoryType | undefined;
  for (const statement of statements.filter(({ startsLine, chunk }) => startsLine && chunk.role === null)) {
    const text = textOf(statement);
    if (!BULLET.test(text) || typeHeadedBy(text)) type = typeHeadedBy(text);
    else if (type && !DONE_OR_EMPTY.test(text.replace(BULLET, ''))) types.set(statement, type);
  }
  return types;
}

export function asListed(marks: SentenceMarks, type: MemoryType | undefined): SentenceMarks {
  const odds = marks.keep * ODDS_OF_A_LISTED_ITEM;
  return type ? { ...marks, type, keep: odds / (odds + 1 - marks.keep) } : marks;
}
