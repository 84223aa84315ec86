import { capitalise, wordSet } from '../language/words.js';
import type { Grammar, Word } from './grammar.js';

/** Nothing in a sentence says for sure whom these mean, or are meant for. */
const UNNAMEABLE = wordSet(`we we're we've we'll we'd weve our ours ourselves let's lets mine
  you you're you've you'll you'd youre your yours yourself u ur please pls`);
const OTHER_PEOPLE = wordSet(`he he's she she's they they're him her them his their`);
const SUBJECT = /^i(?:'?(m|ve)|'(ll|d))?$/;
const SPELLED_OUT = new Map<string | undefined, string>([
  ['m', 'is'],
  ['ve', 'has'],
  ['ll', 'will'],
  ['d', 'would'],
]);
const PLURAL = new Map<string | undefined, string>([
  ['m', ' are'],
  ['ve', ' have'],
  ['ll', ' will'],
  ['d', "'d"],
  ['am', 'are'],
  ['was', 'were'],
  ["wasn't", "weren't"],
]);
const SINGULAR = new Map([
  ['am', 'is'],
  ['have', 'has'],
  ['do', 'does'],
  ["don't", "doesn't"],
  ['dont', "doesn't"],
  ["haven't", "hasn't"],
  ['havent', "hasn't"],
]);
const UNCHANGING = wordSet(`was wasn't had hadn't did didn't didnt can't cant cannot won't wont`);
const JOINING = wordSet('and but or so then yet');

const has = (word: Word | undefined, ...tags: string[]): boolean => tags.some((tag) => word?.tags.has(tag));
const isSomeoneElse = (word: Word): boolean => has(word, 'Person', 'Actor') || OTHER_PEOPLE.has(word.plain);

function afterAdverbs(words: Word[], start: number): number {
  let at = start;
  while (has(words[at], 'Adverb') || ['never', 'no', 'much'].includes(words[at]?.plain ?? '')) at++;
  return at;
}

/** The "I" of "Phase I" is a number. */
const isSubject = (words: Word[], at: number): boolean =>
  SUBJECT.test(words[at]?.plain ?? '') &&
  !words[at]?.isQuoted &&
  !/^(?:Phase|Part|Type|Stage|Tier|Class|Level|War|Annex|Section)$/.test(words[at - 1]?.text ?? '');

/** Rewrites one text's words in place. Each step says whether it was sure. */
class Renaming {
  /** Whether "they" would now be read as the speaker. */
  private isTopic = false;
  private subjectAt: number | undefined;

  constructor(
    private readonly words: Word[],
    private readonly speaker: string,
    private readonly grammar: Grammar,
  ) {}

  rename(word: Word, at: number): boolean {
    const isInCompound = word.after === '-' || this.words[at - 1]?.after === '-';
    if (word.isQuoted || isInCompound) return true;
    if (UNNAMEABLE.has(word.plain) || word.text === 'us') return false;
    if (isSubject(this.words, at)) return this.renameSubject(word, at);
    if (word.plain === 'my') word.text = this.isTopic ? 'their' : `${this.speaker}'s`;
    else if (word.plain === 'me' && word.text !== 'ME')
      word.text = this.mayBeThey(at) ? 'them' : this.speaker;
    else if (word.plain === 'myself') word.text = 'themselves';
    else if (isSomeoneElse(word)) this.isTopic = false;
    return true;
  }

  private renameSubject(word: Word, at: number): boolean {
    const { words } = this;
    const [, be, modal] = SUBJECT.exec(word.plain) ?? [];
    const verb = words[afterAdverbs(words, at + 1)];
    const followsAnd = words[at - 1]?.plain === 'and' && words[at - 2]?.after === ' ';
    const goesOn = followsAnd && this.isInOwnClause(at - 1);
    const isShared = followsAnd && has(words[at - 2], 'Person', 'Actor', 'ProperNoun');
    if ((isShared && be !== 'm') || has(words[at - 1], 'Modal')) return false;

    if (!goesOn && this.mayBeThey(at)) {
      word.text = `they${PLURAL.get(be ?? modal) ?? ''}`;
      if (verb) verb.text = PLURAL.get(verb.plain) ?? verb.text;
      this.subjectAt = at;
      return true;
    }

    const isPerfect = has(verb, 'PastTense', 'Participle') || verb?.plain === 'better';
    const auxiliary = modal === 'd' && isPerfect ? 'had' : SPELLED_OUT.get(be ?? modal);
    if (!auxiliary && !this.agree(verb)) return false;
    // "I cook and I bake" needs the name only once.
    word.text = [goesOn ? undefined : this.speaker, auxiliary].filter(Boolean).join(' ');
    if (word.text === '') word.after = '';
    this.isTopic = true;
    this.subjectAt = at;
    return this.agreeLaterVerbs(at + 1, Boolean(modal));
  }

  /** Not after a plural, which "they" would be taken to mean. */
  private mayBeThey(at: number): boolean {
    return this.isTopic && !this.words.slice(this.subjectAt, at).some((word) => has(word, 'Plural'));
  }

  /** Whether the speaker opens the sentence, and no other clause has begun since. */
  private isInOwnClause(end: number): boolean {
    if (this.subjectAt !== 0) return false;
    const clause = this.words.slice(1, end);
    const firstNoun = clause.findIndex((word) => has(word, 'Noun'));
    return (
      firstNoun >= 0 &&
      !clause.slice(firstNoun).some((word) => has(word, 'Verb')) &&
      !clause.some((word) => /[,;:.]\s/.test(word.after))
    );
  }

  private agree(verb: Word | undefined): boolean {
    if (!verb) return false;
    const singular = SINGULAR.get(verb.plain);
    if (singular) verb.text = singular;
    if (singular || UNCHANGING.has(verb.plain) || has(verb, 'Modal')) return true;
    const { present, past } = this.grammar.formsOf(verb.plain);
    // "I read" and "I quit" may be past or present.
    if (past === verb.plain) return false;
    if (has(verb, 'PastTense')) return true;
    if (!has(verb, 'Infinitive') || verb.text !== verb.plain) return false;
    verb.text = present;
    return true;
  }

  /** "I live in Leeds and work from home" has a second verb with the same subject. */
  private agreeLaterVerbs(start: number, followsModal: boolean): boolean {
    const { words } = this;
    let mayBeInfinitive = followsModal;
    for (let at = start; at < words.length && !isSubject(words, at); at++) {
      const word = words[at];
      if (!word || word.isQuoted) continue;
      mayBeInfinitive ||=
        has(word, 'Modal') || /n'?t$/.test(word.plain) || (word.plain === 'to' && has(words[at + 1], 'Verb'));
      if (!JOINING.has(word.plain) && !/[,;.]/.test(word.after)) continue;
      const next = words[afterAdverbs(words, at + 1)];
      if (!next || next.text !== next.plain || JOINING.has(next.plain)) continue;
      if (SINGULAR.has(next.plain) && next.plain !== 'have' && next.plain !== 'do') {
        // Unless it is an order, as in "I'm vegan, don't suggest meat".
        if (next.plain !== 'am' && word.plain !== 'and' && word.plain !== 'but') return false;
        this.agree(next);
      } else if (has(next, 'Infinitive') || SINGULAR.has(next.plain)) {
        if (followsModal) continue;
        if (mayBeInfinitive || (word.plain !== 'and' && word.plain !== 'but') || !this.agree(next))
          return false;
      } else if (
        next.isNounOrVerb &&
        !mayBeInfinitive &&
        has(words[words.indexOf(next) + 1], 'Preposition', 'Determiner', 'Possessive')
      ) {
        return false;
      }
    }
    return true;
  }
}

/** Puts the speaker's name in place of "I", outside quotation marks. Null where that cannot be done safely. */
export function inThirdPerson(text: string, speaker: string, grammar: Grammar): string | null {
  const words = grammar.wordsOf(text);
  const spelled = (): string => words.map((word) => word.before + word.text + word.after).join('');
  const isOrder = has(words[afterAdverbs(words, 0)], 'Imperative');
  if (spelled() !== text || (isOrder && words.some(({ plain }) => /^(?:i|me|my)$/.test(plain)))) return null;
  const renaming = new Renaming(words, speaker, grammar);
  const openers = words.filter(
    (word, at) => /^(?:I|My)\b/.test(word.text) && /[.!?]\s/.test(words[at - 1]?.after ?? ''),
  );
  if (!words.every((word, at) => renaming.rename(word, at))) return null;
  for (const word of openers) word.text = capitalise(word.text);
  return capitalise(spelled());
}

/** Whether it is a whole statement about a named or counted thing, and so needs no speaker to make sense. */
export function speaksForItself(text: string, grammar: Grammar): boolean {
  const words = grammar.wordsOf(text);
  const opening = words[afterAdverbs(words, 0)];
  return (
    !has(opening, 'Verb', 'Pronoun', 'Expression', 'Conjunction') &&
    words.some((word) => has(word, 'Verb')) &&
    words.some((word) => has(word, 'ProperNoun', 'Value', 'Date'))
  );
}
