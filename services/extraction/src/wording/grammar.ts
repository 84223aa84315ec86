import { QUOTED } from '../language/words.js';

/** A word of English with its part of speech. A contraction is one word, with the tags of its first part. */
export interface Word {
  before: string;
  text: string;
  after: string;
  /** In lower case, with a plain apostrophe. */
  plain: string;
  tags: ReadonlySet<string>;
  /** Spelled like both a noun and a verb, so that its tags are a guess. */
  isNounOrVerb: boolean;
  isQuoted: boolean;
}

export interface Grammar {
  wordsOf(text: string): Word[];
  formsOf(verb: string): { present: string; past: string };
}

interface Conjugating {
  methods: {
    two: { transform: { verb: { conjugate(verb: string, model: object): Record<string, string> } } };
  };
  model: object;
}

/** The library's tables take 40 MB, which a process that reads no source need not hold. */
export async function loadGrammar(): Promise<Grammar> {
  const { default: parse } = await import('compromise/two');
  const { methods, model } = parse.world() as Conjugating;
  return {
    wordsOf(text) {
      const quotes = [...text.matchAll(QUOTED)];
      let end = 0;
      return parse(text)
        .termList()
        .filter((term) => term.pre + term.text + term.post !== '')
        .map((term) => {
          const start = end + term.pre.length;
          end = start + term.text.length + term.post.length;
          return {
            before: term.pre,
            text: term.text,
            after: term.post,
            plain: term.text.toLowerCase().replaceAll('’', "'"),
            tags: term.tags ?? new Set(),
            isNounOrVerb: 'switch' in term && term.switch === 'Noun|Verb',
            isQuoted: quotes.some(({ 0: quote, index }) => index < start && start < index + quote.length),
          };
        });
    },
    formsOf(verb) {
      const { PresentTense = verb, PastTense = verb } = methods.two.transform.verb.conjugate(verb, model);
      return { present: PresentTense, past: PastTense };
    },
  };
}
