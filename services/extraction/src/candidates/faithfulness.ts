// X8: a candidate says nothing that its source does not.
import { termsOf } from '#text';
import { type Figure, ownFigures, particularsOf } from '../judge/particulars.js';
import { languageOf } from '../language/language.js';
import { anyPhrase, shareIn, wordSet, wordsOf } from '../language/words.js';
import { type Chunk, nameOfSpeaker, type SourceText } from './candidate.js';
import { CitedDays, isoDay } from './cited-days.js';
import type { Citation } from './grounding.js';

/** A capital says nothing of a sentence's first word, so it counts as a name unless it is a function word. */
const OPENING_WORD = /(?<=^|[.!?:]\s+|["“])\p{Lu}[\p{L}\p{M}]*/gu;
const NOT_NAMES =
  wordSet(`all always every everyone never nobody none only once one since unless until use using
  going instead user assistant team der die das ein eine le la les l un une el los las una il lo gli o os um uma
  de het een`);
/** Ways to keep a negation's sense without one. */
const NEGATIVE =
  anyPhrase(`against, avoid\\w*, instead, rather, without, stop\\w*, dislik\\w+, refus\\w+, reject\\w*,
  declin\\w+, ruled? out, fail\\w*, unable, lack\\w*`);
const CADENCE = /^(?:hour|dai|week|month|quarter)ly$/;

/** Other languages decline names and nouns, so there a word may differ in its last two letters. */
function isAmong(name: string, terms: Set<string>, isDeclined: boolean): boolean {
  return termsOf(name).every((term) => {
    const stem = term.slice(0, Math.max(3, term.length - 2));
    return terms.has(term) || (isDeclined && [...terms].some((known) => known.startsWith(stem)));
  });
}

function hasOwnName(content: string, known: string): boolean {
  const { names, withoutFigures } = particularsOf(content);
  const terms = new Set(termsOf(known.toLowerCase()));
  const words = new Set(wordsOf(known));
  const isDeclined = languageOf(content) !== 'en';
  return [...names, ...(withoutFigures.match(OPENING_WORD) ?? [])]
    .map((name) => name.toLowerCase())
    .some((name) => !NOT_NAMES.has(name) && !words.has(name) && !isAmong(name, terms, isDeclined));
}

function hasOwnFigure(content: string, known: string): boolean {
  const isSaidOtherwise = ({ kind, value }: Figure): boolean =>
    (kind === 'code' && known.toLowerCase().includes(value)) ||
    (kind === 'time' && /^[a-z]{3}$/.test(value) && wordsOf(known).includes(value)) ||
    (CADENCE.test(value) && /\b(?:every|each|per|once a)\b/i.test(known));
  return !ownFigures(particularsOf(content), particularsOf(known)).every(isSaidOtherwise);
}

const isNegated = (text: string): boolean => particularsOf(text).negations > 0;

/** Whether the content states what a quote denies: "we won't use Redis" as "the team uses Redis". */
function dropsNegation(content: string, quotes: string[]): boolean {
  if (isNegated(content) || NEGATIVE.test(content)) return false;
  const stated = new Set(termsOf(content));
  return quotes
    .flatMap((quote) => quote.split(/[,.;:!?—]/))
    .map(wordsOf)
    .some((words) =>
      words.some((word, at) => {
        const [denied] = isNegated(word) ? termsOf(words.slice(at + 1).join(' ')) : [];
        return denied !== undefined && stated.has(denied);
      }),
    );
}

/** The turns that a candidate cites, with all that its wording may draw on. */
export class CitedTurns {
  private constructor(
    private readonly citations: Citation[],
    private readonly source: SourceText,
    private readonly text: string,
    readonly days: CitedDays,
  ) {}

  static async of(citations: Citation[], source: SourceText): Promise<CitedTurns> {
    const chunks = [...new Set(citations.map(({ chunk }) => chunk))];
    const text = chunks.map((chunk) => chunk.text).join('\n');
    return new CitedTurns(citations, source, text, await CitedDays.of(chunks, source));
  }

  /** Whether every name, figure and negation comes from these turns, or from the source's speakers and date. */
  bearOut(content: string): boolean {
    const speakers = new Set(this.source.chunks.map((chunk) => nameOfSpeaker(this.source, chunk)));
    const known = [this.text, ...speakers].join('\n');
    const undated = this.days.without(content);
    return (
      !hasOwnName(undated, known) &&
      !hasOwnFigure(undated, known) &&
      (!isNegated(content) || isNegated(this.text)) &&
      !dropsNegation(content, this.quotes)
    );
  }

  /** Telling the language of one sentence is a guess, so a translation must also share few words with the turns. */
  areTranslatedBy(content: string): boolean {
    if ([this.text, ...this.quotes].some((text) => languageOf(text) === languageOf(content))) return false;
    const terms = new Set(termsOf(content).filter((term) => !/\d/.test(term)));
    return shareIn(terms, new Set(termsOf(this.text))) <= 0.5;
  }

  /** What stands in for a wording that they do not bear out. It gives the day where "tomorrow" needs it. */
  quotation(): string {
    const attribution = (chunk: Chunk, quote: string): string => {
      const day = this.days.isRelative(quote) && `(${isoDay(chunk.at ?? this.source.occurred_at)})`;
      return [nameOfSpeaker(this.source, chunk), day].filter(Boolean).join(' ');
    };
    return this.citations
      .map(({ chunk, quote }) =>
        [attribution(chunk, quote), `“${quote.replace(/\s+/g, ' ')}”`].filter(Boolean).join(': '),
      )
      .join(' ');
  }

  private get quotes(): string[] {
    return this.citations.map(({ quote }) => quote);
  }
}
