import { termsOf } from '#text';
import { isPast } from '../language/verbs.js';
import { wordSet } from '../language/words.js';
import { ownFigures } from './particulars.js';
import type { Wording } from './wording.js';

const SYMMETRIC = wordSet('a an the and or is are was were of in which who that being');
const COMMON_OPENERS = wordSet('people please several many every');
/** Small words that turn a claim round, and that a model may overlook. */
const OPPOSED = [
  'before after',
  'over under above below',
  'more less fewer',
  'most least',
  'min minimum max maximum',
  'on off behind ahead',
  'up down',
  'with without',
  'to from',
  'and or',
  'all some',
  'must should may can',
  'he she they',
  'his her their',
  'i we you',
  'my our your',
  'is was',
  'this next last',
].map(wordSet);

export const isQuestion = ({ text }: Wording): boolean => /[?？]\s*$/.test(text);
const PASSIVE = /\b(?:is|are|was|were|be|been|being) (?!\w+ing\b)(?:\S+ ){1,9}by \p{L}/iu;
const isPassive = ({ withoutFigures }: Wording): boolean => PASSIVE.test(withoutFigures);
const stems = ({ words }: Wording): string[] => words.map((word) => termsOf(word)[0] ?? word);

/** Whether two things have changed places round a word, as in "Dana reports to Tom" and "Tom reports to Dana". */
function haveChangedPlaces(one: Wording, other: Wording): boolean {
  const [left, right] = [stems(one), stems(other)];
  const isOnce = (list: string[], stem: string): boolean =>
    list.includes(stem) && list.indexOf(stem) === list.lastIndexOf(stem);
  const shared = left.filter((stem) => isOnce(left, stem) && isOnce(right, stem) && !SYMMETRIC.has(stem));
  const places = shared.map((stem) => ({
    at: right.indexOf(stem),
    isThing: one.terms.has(stem) || /\d/.test(stem),
  }));
  return places.some(
    (pivot, index) =>
      places.slice(0, index).some(({ at, isThing }) => isThing && at > pivot.at) &&
      places.slice(index + 1).some(({ at, isThing }) => isThing && at < pivot.at),
  );
}

function swapsRoles(one: Wording, other: Wording): boolean {
  if (isPassive(one) === isPassive(other)) return haveChangedPlaces(one, other);
  // The passive should move the subject to the end, so a subject that stays has changed its role.
  return one.subject.length > 0 && one.subject.join() === other.subject.join();
}

const usesOpposedWords = (one: Wording, other: Wording): boolean =>
  OPPOSED.some((group) => {
    const hasOwn = (side: Wording, rest: Wording): boolean =>
      side.words.some((word) => group.has(word) && !rest.words.includes(word));
    return hasOwn(one, other) && hasOwn(other, one);
  });

/** A sentence's first word may be a name, so the other text must have it too. */
function keepsNames(one: Wording, other: Wording): boolean {
  const [opening = ''] = one.words;
  const openingTerms = COMMON_OPENERS.has(opening)
    ? []
    : termsOf(opening).filter((term) => one.terms.has(term));
  const words = new Set(other.words.map((word) => word.replace(/'s$/, '')));
  return (
    [...one.names].every((name) => words.has(name)) && openingTerms.every((term) => other.terms.has(term))
  );
}

const numbersOf = ({ figures }: Wording): string =>
  figures.flatMap(({ kind, value }) => (kind === 'number' ? value : [])).join();

/** In the same order too, so that "from 3 to 5" is not "from 5 to 3". "One van" and "a van" agree. */
function keepsFigures(one: Wording, other: Wording): boolean {
  const own = [...ownFigures(one, other), ...ownFigures(other, one)];
  if (own.length === 0) return numbersOf(one) === numbersOf(other);
  const isArticle = (side: Wording, rest: Wording): boolean =>
    side.figures.length === 1 && rest.figures.length === 0 && side.words.includes('one');
  return isArticle(one, other) || isArticle(other, one);
}

const FUTURE = /\b(?:will|shall|won['’]t|(?:is|are|am) going to(?! (?:the|an?)\b))\b|['’]ll\b/i;
const PERFECT = /^(?:has|have)(?:n't)? (?:(?:not|just|already|now) )?(?:\w+e[dn]|done|gone)\b/;

/** "Has paid" counts as past, like "paid". */
export function tenseOf({ text, predicate }: Wording): 'past' | 'present' | 'future' {
  if (FUTURE.test(text)) return 'future';
  const [verb = '', next = ''] = predicate;
  const isPerfect = PERFECT.test(predicate.join(' ')) || (/^(?:has|have)$/.test(verb) && isPast(next));
  return isPerfect || isPast(verb.replace(/n't$/, '')) ? 'past' : 'present';
}

/** What must hold before any model is believed that two texts say the same. */
export const isSafeToMerge = (one: Wording, other: Wording): boolean =>
  one.negations === other.negations &&
  keepsFigures(one, other) &&
  tenseOf(one) === tenseOf(other) &&
  isQuestion(one) === isQuestion(other) &&
  keepsNames(one, other) &&
  keepsNames(other, one) &&
  !usesOpposedWords(one, other) &&
  !swapsRoles(one, other);
