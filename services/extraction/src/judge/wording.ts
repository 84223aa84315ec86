import { inForm, termsOf } from '#text';
import { languageOf } from '../language/language.js';
import { sentencesOf } from '../language/sentences.js';
import { isModal, isPast } from '../language/verbs.js';
import { wordSet, wordsOf } from '../language/words.js';
import { type Particulars, particularsOf } from './particulars.js';

export interface Pair {
  earlier: string;
  later: string;
}

/** One side of a pair, taken apart. */
export interface Wording extends Particulars {
  text: string;
  words: string[];
  /** The stems of its words, without figures and function words. */
  terms: Set<string>;
  /** The words before the main verb; none when no verb is found. */
  subject: string[];
  /** The main verb and what follows. */
  predicate: string[];
  isEnglish: boolean;
}

const VERBS =
  wordSet(`is are am has have do does isn't aren't wasn't weren't hasn't haven't doesn't don't didn't
  won't can't use uses prefer prefers like likes love loves hate hates want wants need needs say says live lives
  works runs owns leads manages costs takes starts begins ends opens closes expires meets gets goes comes pays
  reports supports includes requires allows listens holds stores ships sells plays eats speaks`);

const NO_TOPIC = /\b(?:no(?:body|ne| longer)|some(?:one|body)|never|any ?more)\b/gi;

function mainVerbAt(words: string[], names: ReadonlySet<string>): number {
  const known = words.findIndex(
    (word, index) =>
      index > 0 &&
      (VERBS.has(word) ||
        (isModal(word) && word !== 'may') ||
        (isPast(word) && !/^(?:the|an?)$/.test(words[index - 1] ?? ''))),
  );
  if (known >= 0) return known;
  return words.findIndex(
    (word, index) =>
      /[^s']s$/.test(word) &&
      (index === 1 ? !/^(?:the|our|my|all)$/.test(words[0] ?? '') : names.has(words[index - 1] ?? '')),
  );
}

export function wordingOf(text: string): Wording {
  const particulars = particularsOf(text);
  const words = wordsOf(inForm(text, 'NFKC'));
  const mainClause = wordsOf(inForm(text, 'NFKC').replace(/\([^()]*\)/g, ' '));
  const verb = mainVerbAt(mainClause, particulars.names);
  return {
    ...particulars,
    text,
    words,
    terms: new Set(termsOf(particulars.withoutFigures.replace(NO_TOPIC, ' '))),
    subject: mainClause.slice(0, Math.max(verb, 0)),
    predicate: mainClause.slice(Math.max(verb, 0)),
    isEnglish: languageOf(text) === 'en',
  };
}

const SHORT_NOTE = 400;

/** Long notes without the sentences that they share, since the model reads only so far. */
export function whereTheyDiffer(pair: Pair): Pair {
  if (Math.max(pair.earlier.length, pair.later.length) <= SHORT_NOTE) return pair;
  const [earlier, later] = [sentencesOf(pair.earlier), sentencesOf(pair.later)];
  while (earlier.length > 1 && later.length > 1 && earlier.at(-1) === later.at(-1)) {
    earlier.pop();
    later.pop();
  }
  const start = earlier.findIndex(
    (sentence, index) => sentence !== later[index] || index >= Math.min(earlier.length, later.length) - 1,
  );
  return { earlier: earlier.slice(start).join(' '), later: later.slice(start).join(' ') };
}
