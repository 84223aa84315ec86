import type { MemoryType } from '#contracts';
import { nameOfSpeaker, type SourceText } from '../candidates/candidate.js';
import type { Excerpt } from '../choosing/choose.js';
import { resolveDates } from '../language/dates.js';
import { capitalise } from '../language/words.js';
import { inThirdPerson, speaksForItself } from './first-person.js';
import type { Grammar } from './grammar.js';

const OPENER =
  /^(?:(?:yeah|yep|yes|ok(?:ay)?|oh|well|anyway|actually|as I said)[,.] |(?:and|also|oh|for context|so(?! far))[, ]+)+/i;

/** Puts a speaker's words so that a reader who was not there knows who and when is meant. */
export class Voice {
  constructor(
    private readonly source: SourceText,
    private readonly type: MemoryType,
    private readonly grammar: Grammar,
  ) {}

  nameOf({ statement }: Excerpt): string {
    return nameOfSpeaker(this.source, statement.chunk) ?? 'the author';
  }

  dated({ statement: { chunk, language }, text }: Excerpt, isQuotation = false): Promise<string> {
    const isHabit = this.type === 'preference' || this.type === 'process' || this.type === 'lesson';
    return resolveDates(text, chunk.at ?? this.source.occurred_at, { language, isHabit, isQuotation });
  }

  async quoted(excerpt: Excerpt): Promise<string> {
    const text = await this.dated(excerpt, true);
    return /^"[^"]*"$/.test(text) ? text : `"${text}"`;
  }

  /** Undefined where the words can only be quoted. */
  async renamed(excerpt: Excerpt): Promise<string | undefined> {
    const text = inThirdPerson(excerpt.text, this.nameOf(excerpt), this.grammar);
    return text === null ? undefined : this.dated({ ...excerpt, text });
  }

  /** In the third person where that is safe, and otherwise as an attributed quotation. */
  async reported({ statement, text }: Excerpt): Promise<string> {
    const excerpt = { statement, text: capitalise(text.replace(OPENER, '')) };
    const name = nameOfSpeaker(this.source, excerpt.statement.chunk);
    if (excerpt.statement.language !== 'en') {
      return `${name === null ? '' : `${capitalise(name)}: `}${await this.dated(excerpt)}`;
    }
    const renamed = await this.renamed(excerpt);
    if (name === null) return renamed ?? this.dated(excerpt);
    const isNamed = renamed?.toLowerCase().includes(name.toLowerCase());
    const isPlainFact = this.type !== 'preference' && speaksForItself(excerpt.text, this.grammar);
    return renamed && (isNamed || isPlainFact)
      ? renamed
      : `${capitalise(name)} said: ${await this.quoted(excerpt)}`;
  }
}
