import { isPast } from '../language/verbs.js';
import { anyPhrase, shareIn, wordSet } from '../language/words.js';
import { swapsRoles, usesOpposedWords } from './duplicates.js';
import { type Figure, ownFigures } from './particulars.js';
import { ownWords, type Wording } from './wording.js';

/**
 * How two notes on one subject differ. A `figure` or `sign` is all that differs, which settles it; the other
 * kinds are for the models to confirm.
 */
export type Clash = 'figure' | 'sign' | 'reworded' | 'replaced';

/** A number after one of these words is a value. After any other noun it says which one is meant: "ticket 7". */
const BEFORE_A_VALUE =
  wordSet(`is are was were be been has have had to at on of by for in from within about around
  only now than until after before every the costs cost takes needs need holds employs allows pays born worth
  room floor gate suite port version extension size level tier beträgt ist es est`);
const CURRENCY = /^(?:euros?|dollars?|pounds?|percent|usd|eur|gbp)$/;
const ONLY_ONE_HOLDER = /^(?:is (?:now )?(?:the|our|their|\S+'s)|leads|owns|heads|manages|runs|chairs)\b/;
/** One can like, speak or send many things, so another object is another fact. */
const TAKES_MANY =
  anyPhrase(`likes?, loves?, enjoys?, hates?, dislikes?, speaks?, knows?, supports?, needs?, wants?(?! the \\w+ (?:in|on|at|to)\\b), says?, said,
  includes?, offers?, sells?, allergic, interested, has, have, will (?!(?:be|use|launch|start)\\b)\\w+, manager for`);
const FIXES_A_VALUE = anyPhrase(
  `was, were, is, are, been, decided, agreed, chose, moved, set, changed, approved, rejected`,
);

const isValue = (figure: Figure, side: Wording): boolean => {
  if (side.subject.includes(figure.value) || figure.before === '#') return false;
  if (figure.kind === 'code')
    return BEFORE_A_VALUE.has(figure.before) && !side.subject.includes(figure.before);
  if (figure.kind !== 'number') return !side.subject.some((word) => word.startsWith(figure.value));
  const isMeasured = side.figures.some(
    ({ kind, value }) =>
      kind !== 'number' &&
      kind !== 'code' &&
      (figure.before.startsWith(value) || figure.after.startsWith(value)),
  );
  const isYear = /^(?:19|20)\d\d$/.test(figure.value) && /^(?:an?|\d+\w*)$/.test(figure.before);
  const isVersion = side.names.has(figure.before) && /^(?:uses?|runs?)$/.test(side.predicate[0] ?? '');
  return (
    isMeasured ||
    isYear ||
    isVersion ||
    CURRENCY.test(figure.after) ||
    BEFORE_A_VALUE.has(figure.before) ||
    /\p{sc=Han}/u.test(side.text)
  );
};

/** Something that happened, and so may happen again on another day or with another party. */
const isEvent = ({ predicate, words, text }: Wording): boolean =>
  (isPast(predicate[0] ?? '') || isPast(words[0] ?? '')) && !FIXES_A_VALUE.test(text);

const haveOtherSubjects = (one: Wording, other: Wording): boolean =>
  ownWords(one.subject, one, other).length > 0 && ownWords(other.subject, other, one).length > 0;

/** "Priya is the account manager" and "Tom is the account manager". */
function claimOneRole(one: Wording, other: Wording): boolean {
  const claim = one.predicate.join(' ');
  const isName = ({ subject }: Wording): boolean =>
    subject.length <= 2 && !/^(?:the|an?|our)$/.test(subject[0] ?? '');
  return claim === other.predicate.join(' ') && ONLY_ONE_HOLDER.test(claim) && isName(one) && isName(other);
}

function figureClash(one: Wording, other: Wording, own: [string[], string[]]): Clash | null {
  const changed = [ownFigures(one, other), ownFigures(other, one)] as const;
  if (
    !changed[0].every((figure) => isValue(figure, one)) ||
    !changed[1].every((figure) => isValue(figure, other))
  )
    return null;
  if (isEvent(one) && isEvent(other)) return null;
  // "The launch party" is not "the launch", and a figure for Acme is not one for Globex.
  const [mine, theirs] = own;
  const narrows = (side: Wording, rest: Wording, words: string[]): boolean =>
    side.subject.length <= 6 && rest.subject.length > 0 && words.includes(side.subject.at(-1) ?? '');
  if (narrows(one, other, mine) || narrows(other, one, theirs)) return null;
  if (mine.length + theirs.length === 0) return 'figure';
  return mine.length > 0 && theirs.length > 0 && Math.abs(mine.length - theirs.length) < 2
    ? null
    : 'reworded';
}

const LEAST_SHARED_TERMS = 0.5;

/** Null for most pairs, at no cost in inference: other subjects, other records, or too little in common. */
export function clashOf(one: Wording, other: Wording): Clash | null {
  const overlap = Math.max(shareIn(one.terms, other.terms), shareIn(other.terms, one.terms));
  if (overlap < LEAST_SHARED_TERMS || /[?？]\s*$/.test(one.text) || /[?？]\s*$/.test(other.text)) return null;
  if (haveOtherSubjects(one, other)) return claimOneRole(one, other) ? 'reworded' : null;

  const own: [string[], string[]] = [ownWords(one.words, one, other), ownWords(other.words, other, one)];
  const [mine, theirs] = own;
  if (ownFigures(one, other).length > 0 && ownFigures(other, one).length > 0)
    return figureClash(one, other, own);
  if (one.negations % 2 !== other.negations % 2 || Math.sign(one.negations) !== Math.sign(other.negations))
    return mine.length + theirs.length === 0 ? 'sign' : 'reworded';
  if (mine.length === 0 || theirs.length === 0)
    return swapsRoles(one, other) || usesOpposedWords(one, other) ? 'reworded' : null;

  const sameVerb = one.predicate[0] === other.predicate[0];
  const takesMany = (side: Wording): boolean => TAKES_MANY.test(side.predicate.slice(0, 5).join(' '));
  const isActivity = /^(?:is|are) \w+ing\b/.test(one.predicate.join(' '));
  if (isActivity && sameVerb && mine.length + theirs.length > 2) return null;
  const isOrder = one.subject.length === 0 && other.subject.length === 0;
  if (isOrder || one.negations > 0 || (sameVerb && (isEvent(one) || (takesMany(one) && takesMany(other)))))
    return null;
  return 'replaced';
}
