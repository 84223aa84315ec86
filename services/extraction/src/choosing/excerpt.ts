import type { SentenceMarks } from '#contracts';
import { withoutActionLabel } from './headings.js';
import type { Statement } from './statements.js';
import { withoutFiller, withoutMarkup } from '../language/filler.js';
import { anyPhrase, capitalise } from '../language/words.js';

/** Left out, these would turn a denial or a condition into a plain claim. */
const QUALIFIES =
  anyPhrase(`not, never, nobody, neither, \\w+n['’]t, dont, cant, wont, if(?! you), unless, except,
  until, whether, suppose, doubt, maybe, perhaps, might`);
const OPENS_CONDITION = /^(?:but )?(?:only|not|unless|except|until|suppose|if(?! you| that))\b/i;
const ENDS_CLAUSE = /[,;:—–-]$|^(?:but|so|and|because|since)$/i;
const LEAD_IN = /^(?:\W|oh|um|uh|ok(?:ay)?|yeah|well|also|btw|fyi|by the way|honestly|actually|anyway)*$/i;

/** Where to start, so as not to begin in the middle of a clause or after its condition. */
function safeStart(words: string[], first: number): number {
  const before = words.slice(0, first);
  if (OPENS_CONDITION.test(before.join(' '))) return 0;
  const clauseStart = before.findLastIndex((word) => ENDS_CLAUSE.test(word)) + 1;
  const lead = before.slice(clauseStart).join(' ');
  return LEAD_IN.test(lead) ? first : clauseStart;
}

function safeEnd(words: string[], last: number): number {
  const tail = words.slice(last + 1).join(' ');
  const isMidClause = !words.slice(last, last + 2).some((word) => ENDS_CLAUSE.test(word));
  const isNeeded = OPENS_CONDITION.test(tail) || (isMidClause && QUALIFIES.test(tail) && !tail.endsWith('?'));
  if (isNeeded) return words.length;
  return /^(?:and|but|so|because)$/i.test(words[last] ?? '') && last > 0 ? last : last + 1;
}

function asSentence(text: string): string {
  const bare = capitalise(text.replace(/^[\s,;:–—-]+(?!\d)|[\s,;:–—-]+$/g, ''));
  return /[.!?。！？…।؟]["”')]?$/.test(bare) ? bare : `${bare}.`;
}

/** The marked words, with any more that they need to stay true. That can be checked only in English. */
export function excerptOf(
  { words, language, isHalting }: Statement,
  { first_word, last_word }: Pick<SentenceMarks, 'first_word' | 'last_word'>,
): string {
  if (language !== 'en') return asSentence(withoutMarkup(words.join(' ')));
  const marked = words.slice(safeStart(words, first_word), safeEnd(words, last_word));
  return asSentence(withoutFiller(withoutActionLabel(withoutMarkup(marked.join(' '))), isHalting));
}
