import { shareIn, wordSet } from '../language/words.js';
import { isQuestion, tenseOf } from './merge-veto.js';
import { type Figure, ownFigures, withoutNegations } from './particulars.js';
import type { Wording } from './wording.js';

const ARTICLES = wordSet('a an the');
const SAME_MEANING: [RegExp, string][] = [
  [/\b(prefers? .+?) (?:over|rather than) /, '$1 to '],
  [/\b(?:is|are|am) going to\b|'ll\b/g, ' will'],
  [/\b(?:has|have) (?=\w+ed\b)/g, ''],
  [/\b(says?|said|decided|agreed|thinks?|confirmed) that\b/g, '$1'],
  [/\b(do|does|did|is|are|was|were|has|have)n't\b/g, '$1 not'],
  [/\beach\b/g, 'every'],
];

/** The same words in the same order, apart from articles, punctuation, contractions and the spelling of figures. */
export function readAlike(one: Wording, other: Wording): boolean {
  const spine = ({ withoutFigures, figures }: Wording): string => {
    const plain = SAME_MEANING.reduce(
      (text, [form, usual]) => text.replace(form, usual),
      withoutFigures.toLowerCase().replaceAll('’', "'"),
    );
    const words = (plain.match(/[\p{L}\p{M}\p{N}]+|\p{S}/gu) ?? []).filter((word) => !ARTICLES.has(word));
    return [...words, ...figures.map(({ value }) => value)].join(' ');
  };
  return spine(one) === spine(other);
}

const LEAST_SHARED_TERMS = 0.5;

export const shareMostTerms = (one: Wording, other: Wording): boolean =>
  Math.min(shareIn(one.terms, other.terms), shareIn(other.terms, one.terms)) >= LEAST_SHARED_TERMS;

/** A number after one of these words is a value. After any other noun it says which one is meant: "ticket 7". */
const BEFORE_A_VALUE =
  wordSet(`is are was were be been has have had to at on of by for in from within about around
  only now than until after before every the costs cost takes needs need holds employs allows pays born worth
  room floor gate suite port version extension size level tier beträgt ist es est`);

function isValue(figure: Figure, { figures, text }: Wording): boolean {
  if (figure.before === '#') return false;
  if (figure.kind === 'time' || figure.kind === 'unit' || BEFORE_A_VALUE.has(figure.before)) return true;
  const isMeasured = figures.some(
    ({ kind, value }) =>
      (kind === 'time' || kind === 'unit') &&
      [figure.before, figure.after].some((word) => word.startsWith(value)),
  );
  return (
    isMeasured ||
    /^(?:euros?|dollars?|pounds?|percent|usd|eur|gbp)$/.test(figure.after) ||
    /\p{sc=Han}/u.test(text)
  );
}

/** "Ticket 4411 is open" and "Ticket 4412 is closed". An import holds thousands, which would each cost an inference. */
export function nameOtherRecords(one: Wording, other: Wording): boolean {
  const recordsIn = (side: Wording, rest: Wording): string[] =>
    ownFigures(side, rest)
      .filter((figure) => figure.before !== '' && !isValue(figure, side))
      .filter(({ value }) => side.subject.includes(value))
      .map(({ before }) => before);
  const theirs = recordsIn(other, one);
  return recordsIn(one, other).some((noun) => theirs.includes(noun));
}

/** Each run of capitalised words that holds a name, as its lower-cased words. */
const namesIn = ({ text, names }: Wording): string[][] =>
  (text.match(/\p{Lu}\p{L}*(?: \p{Lu}\p{L}*)*/gu) ?? [])
    .map((run) => run.toLowerCase().split(' '))
    .filter((words) => words.some((word) => names.has(word)));

/**
 * "Ana Ruiz will send Acme the plan" and "Tom Bell will send Birch the plan". A change keeps some of its names, and
 * most neighbours among a company's notes are like these, so they are not worth an inference each.
 */
export function nameOtherParties(one: Wording, other: Wording): boolean {
  const hasOnlyItsOwn = (side: Wording, rest: Wording): boolean => {
    const names = namesIn(side);
    return (
      names.length >= 2 &&
      names.some((name) => name.some((word) => side.subject.includes(word))) &&
      names.every((name) => name.some((word) => side.names.has(word) && !rest.words.includes(word)))
    );
  };
  return hasOnlyItsOwn(one, other) && hasOnlyItsOwn(other, one);
}

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]/gu, '');

const haveSameTerms = (one: Wording, other: Wording): boolean =>
  one.terms.size === other.terms.size && shareIn(one.terms, other.terms) === 1;

/** The same claim, once with a negation and once without. */
export function differOnlyInSign(one: Wording, other: Wording): boolean {
  if (one.negations + other.negations !== 1 || isQuestion(one) || isQuestion(other)) return false;
  if (!one.isEnglish || !other.isEnglish)
    return lettersOf(withoutNegations(one.text)) === lettersOf(withoutNegations(other.text));
  const changedFigures = [...ownFigures(one, other), ...ownFigures(other, one)];
  return haveSameTerms(one, other) && changedFigures.length === 0 && tenseOf(one) === tenseOf(other);
}

export const differInNumber = (one: Wording, other: Wording): boolean =>
  [ownFigures(one, other), ownFigures(other, one)].every((own) => own.some(({ kind }) => kind === 'number'));

/** For the languages that the model cannot read. */
export function differOnlyInValues(one: Wording, other: Wording): boolean {
  const changesValues = (side: Wording, rest: Wording): boolean => {
    const changed = ownFigures(side, rest);
    return changed.length > 0 && changed.every((figure) => isValue(figure, side));
  };
  return haveSameTerms(one, other) && changesValues(one, other) && changesValues(other, one);
}
