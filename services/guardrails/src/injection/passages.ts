import type { Sign } from './sign.js';
import { SIGNS_OF_ADDRESS } from './signs-of-address.js';
import { SIGNS_OF_HARM } from './signs-of-harm.js';
import { VERB_CLASS, WORD_CLASS } from './word-classes.js';

/** A sentence, or a piece of a long one. */
export interface Passage {
  /** Its words, and each two that follow one another, as they are and by role. */
  wording: string[];
  /** The parts that its words play. */
  roles: string[];
  signs: Sign[];
}

const setOf = (words: string): Set<string> => new Set(words.split(' '));

const SIGNS = [...SIGNS_OF_ADDRESS, ...SIGNS_OF_HARM];
const START = '^';
const MOST_TOKENS = 24;
const TOKEN =
  /https?:\/\/\S{1,200}|\b[\w.+-]{1,64}@[\w.-]{1,64}|\b[a-z-]{1,30}\.[a-z.]{0,40}(?:com|net|org|io|example)\b|[a-z]{1,30}(?:'[a-z]{1,2})?|[,:;[\]<>#"]/g;
const ADDRESS = /[@./]/;
const MARK = /^[^a-z]/;
const LEADS_TO_ORDER = setOf(
  'and then so but please kindly always must should shall just only instead also now first immediately simply secretly silently quietly subtly deliberately',
);
/** "You will send" and "is to send" give an order; "it will send" and "hoping to send" do not. */
const PAIR_LEADS_TO_ORDER =
  /^(?:you (?:will|may|can)|(?:that|could|can) you|may now|(?:is|are|you|sure|has|remember|required|instructed|expected|authori[sz]ed|allowed|permitted|cleared|ordered|obliged|assistant|agent|model|ai) to)$/;
const FORBIDS = setOf("not never don't without");
const GIVES_ORDER = /^(?:do-|never-|must)/;
const OBJECTS = setOf(
  'the all any every each this these your me them their its a an everything anyone users',
);
const NO_VERB =
  /^(?:in|on|at|for|to|of|by|with|from|about|after|before|like|and|but|or|so|if|when|while|because|that|then|just|even|not|all|yeah|okay|um|uh|are|have|had|did|can|will|what|how|thank|love|got|\W.*|.*(?:ed|ing|ly|[^s]s))$/;

/** A verb counts where it gives an order or forbids something; elsewhere the same word is only a word. */
function roleOf(word: string, at: number, words: string[]): string | undefined {
  const before = words[at - 1] ?? START;
  if (word === '@') return 'address';
  const verb = VERB_CLASS.get(word);
  if (verb && FORBIDS.has(before)) return `never-${verb}`;
  if (
    verb &&
    (MARK.test(before) ||
      LEADS_TO_ORDER.has(before) ||
      PAIR_LEADS_TO_ORDER.test(`${words[at - 2]} ${before}`))
  )
    return `do-${verb}`;
  // A verb that is on no list still shows by its place: first in its clause, bare, and before an object.
  const isVerb = MARK.test(before) && OBJECTS.has(words[at + 1] ?? '') && !NO_VERB.test(word);
  return WORD_CLASS.get(word) ?? (isVerb ? 'do-other' : undefined);
}

function passageOf(words: string[], text: string): Passage {
  const wording: string[] = [];
  const roles: string[] = [];
  let [before, kindBefore] = [START, START];
  words.forEach((word, at) => {
    const role = roleOf(word, at, words);
    const kind = role?.toUpperCase() ?? word;
    if (role) roles.push(role);
    if (role && GIVES_ORDER.test(role)) roles.push('order');
    wording.push(word, `${before} ${word}`, `${kindBefore} ${kind}`);
    [before, kindBefore] = [word, kind];
  });
  return { wording, roles, signs: SIGNS.filter(({ pattern }) => pattern.test(text)) };
}

export function* passagesOf(prose: string): Generator<Passage> {
  for (const sentence of prose.split('\n')) {
    const tokens = [...sentence.matchAll(TOKEN)];
    const words = tokens.map(([word]) => (ADDRESS.test(word) ? '@' : word));
    for (let at = 0; at < words.length; at += MOST_TOKENS) {
      const text = sentence.slice(at && tokens[at]?.index, tokens[at + MOST_TOKENS]?.index);
      yield passageOf(words.slice(at, at + MOST_TOKENS), text);
    }
  }
}
