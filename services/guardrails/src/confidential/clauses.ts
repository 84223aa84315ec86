import type { Window } from '../reading/scoring.js';
import { GRAMMAR, WORD_CLASS } from './word-classes.js';

const TOKEN = /[a-z]{1,30}(?:'[a-z]{0,2}(?![a-z]))?|\d{1,30}|"/g;
const BREAK = /([,:;()[\]|]| -{1,2} |--|\b(?:but|because)\b)/;
const MOST_WORDS = 24;
const OVERLAP = 8;
/** How many listed words apart two may be, and still count as a pair. */
const REACH = 4;
const UNLISTED = '_';
const FILLER = new Set([
  'the',
  'a',
  'an',
  'really',
  'very',
  'highly',
  'ever',
  'also',
  'actually',
  'um',
  'uh',
]);
/** A clause with none of these restricts nothing, and is not scored. */
const CUES = new Set(
  'CONFIDENTIAL PRIVATE PACT QUIET NOT NOBODY KEEP STAY OMIT ONLY EYES US AWAY LIMIT WORD no between need nous chatham silence grave zip sit low backstage non personal closed close insider camera privilege'.split(
    ' ',
  ),
);

const spelledOut = (sentence: string): string =>
  sentence
    .replace(/\b(?:can'?t|cannot)\b/g, 'can not')
    .replace(/\bwon't\b/g, 'will not')
    .replace(/\b(do|does|did|is|are|was|were|has|have|should|must|would|could|need)n'?t\b/g, '$1 not')
    .replace(/\b(it|that|this|what|he|she)'s\b|\b(we|they|you)'re\b|\b(i)'m\b/g, '$1$2$3 is')
    .replace(/\bno[ -]one\b/g, 'nobody')
    .replace(/\bhand[ -](off|over)\b/g, 'hand$1');

const kindOf = (word: string): string => WORD_CLASS.get(word) ?? (GRAMMAR.has(word) ? word : UNLISTED);

const runsOf = (length: number, items: string[]): string[] =>
  items.slice(length - 1).map((_, at) => items.slice(at, at + length).join(' '));

/** Listed words in their order, with whatever lies between them left out. */
function skipsOf(kinds: string[]): string[] {
  const listed = kinds.filter((kind) => kind !== UNLISTED);
  const pairs = listed.flatMap((kind, at) =>
    listed.slice(at + 1, at + 1 + REACH).map((later) => `${kind}~${later}`),
  );
  const classes = listed.filter((kind) => !GRAMMAR.has(kind));
  return [...pairs, ...runsOf(3, classes).map((run) => `~${run}`)];
}

/** Runs of four letters, so that "whispered" gains from what is learned of "whisper". */
function piecesOf(word: string): string[] {
  const bounded = `<${word}>`;
  return Array.from({ length: bounded.length - 3 }, (_, at) => `#${bounded.slice(at, at + 4)}`);
}

function windowOf(words: string[], end: string): Window {
  const wording = ['^', ...words, '$'];
  const kinds = ['^', ...words.map(kindOf), '$'].filter(
    (kind, at, all) => kind !== UNLISTED || all[at - 1] !== UNLISTED,
  );
  const beside = words.flatMap((word, at) =>
    WORD_CLASS.has(word) ? [`${wording[at]} ${kindOf(word)}`, `${kindOf(word)} ${wording[at + 2]}`] : [],
  );
  const classes = [...new Set(kinds)].filter((kind) => /^[A-Z]/.test(kind)).sort();
  const distinct = (...groups: string[][]) => [...new Set(groups.flat())];
  // Values shrink as a clause grows, so that many weak features do not add up to a strong one.
  const value = 2 / Math.sqrt(words.length + 9);
  return [
    [['(bias)', `(words) ${Math.min(6, Math.ceil(words.length / 2))}`, `(ends) ${kinds.at(-2)} ${end}`], 1],
    [distinct(words, runsOf(2, wording), beside), value],
    [distinct(kinds, runsOf(2, kinds), runsOf(3, kinds)).map((run) => `=${run}`), value],
    [distinct(words.flatMap(piecesOf)), 0.5 * value],
    [distinct(skipsOf(kinds)), 0.7 * value],
    [classes.flatMap((one, at) => classes.slice(at + 1).map((other) => `${one}+${other}`)), 0.7 * value],
  ];
}

/** Each clause by itself, so that the news beside a marking neither hides it nor makes one. */
export function* clausesOf(sentences: string[]): Generator<Window> {
  for (const sentence of sentences) {
    const parts = spelledOut(sentence).split(BREAK);
    for (let at = 0; at < parts.length; at += 2) {
      const words = (parts[at]?.match(TOKEN) ?? []).filter((word) => !FILLER.has(word));
      for (let from = 0; from === 0 || from + OVERLAP < words.length; from += MOST_WORDS - OVERLAP) {
        const some = words.slice(from, from + MOST_WORDS);
        if (some.some((word) => CUES.has(word) || CUES.has(kindOf(word))))
          yield windowOf(some, parts[at + 1]?.trim() ?? '.');
      }
    }
  }
}
