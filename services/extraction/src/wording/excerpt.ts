import type { SentenceMarks } from '#contracts';
import type { Statement } from '../choosing/statements.js';
import { withoutFiller, withoutMarkup } from '../language/filler.js';
import { anyPhrase, capitalise } from '../language/words.js';

/** Left out, these would turn a denial or a condition into a plain claim. */
const QUALIFIES = anyPhrase(`not, never, nobody, neither, \\w+n['’]t, dont, cant, wont, if(?! you), unless, except, until,
  whether, suppose, doubt, maybe, perhaps, might`);
const ENDS_CLAUSE = /[,;:—–-]$|^(?:but|so|and|because|since)$/i;

function clauseBefore(words: string[]): string[] {
  return words.slice(words.findLastIndex((word) => ENDS_CLAUSE.test(word)) + 1);
}

/** The words that the chooser marked, with any more that they need to stay true, as a tidy sentence. */
export function excerptOf(
  { words, language, isHalting }: Statement,
  { first_word: first, last_word: last }: Pick<SentenceMarks, 'first_word' | 'last_word'>,
): string {
  const before = words.slice(0, first);
  const lead = /^(?:if|unless|suppose)$/i.test(before[0] ?? '') ? before : clauseBefore(before);
  const tail = words.slice(last + 1).join(' ');
  const isCutMidClause = !ENDS_CLAUSE.test(words[last] ?? '') && !ENDS_CLAUSE.test(words[last + 1] ?? '');
  const keepsTail = /^(?:but )?(?:only|not|unless|except|until|if(?! you| that))\b/i.test(tail) || (isCutMidClause && QUALIFIES.test(tail) && !tail.endsWith('?'));
  const start = QUALIFIES.test(lead.join(' ')) ? first - lead.length : first;
  const text = withoutMarkup(words.slice(start, keepsTail ? undefined : last + 1).join(' '));
  return asSentence(language === 'en' ? withoutFiller(text, isHalting) : text);
}

export function asSentence(text: string): string {
  const bare = capitalise(text.replace(/^[\s,;:–—-]+(?!\d)|[\s,;:–—-]+$/g, ''));
  return /[.!?。！？…]["”')]?$/.test(bare) ? bare : `${bare}.`;
}
