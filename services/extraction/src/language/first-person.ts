import { thirdPerson } from './verbs.js';
import { capitalise, wordSet } from './words.js';

const ADVERBS = String.raw`(?: (?:(?!(?:app|re|rep|supp|comp|f)ly\b)\w+ly|always|never|also|just|still|often|sometimes|now|already|only|all|both|much|even|ever|no longer|very much))*`;
const SUBJECT = String.raw`(?<pronoun>(?<!(?:Phase|Part|Type|Stage|Tier|Class|Level|War|Annex|Section) )I|i|[Ww]e)(?:'(?<short>m|re|ve|ll|d))?(?![\w'/-]|\.\w)(?:(?<adverbs>${ADVERBS}) (?<verb>[a-z]+(?:'t)?)\b)?`;
const OTHER = String.raw`(?<other>[Mm]y|me|myself|mine|[Oo]urs?|us|ourselves|[Ll]et's)(?![\w'/-]|\.\w)`;
const FIRST_PERSON = new RegExp(String.raw`(?<![\w'/.-])(?:${SUBJECT}|${OTHER})`, 'g');
const QUOTED = /("[^"]*"|“[^”]*”|`[^`]*`)/;

const SPELLED_OUT: Record<string, string> = { m: 'is', re: 'is', ve: 'has', ll: 'will', d: 'would' };
const AUXILIARY_BEFORE = /\b(?:do|did|can|could|shall|should|will|would|and) $/i;
const NOT_VERBS = wordSet('and or to the a an in on at as for with of if but so too i we you it that');
const HOUSEHOLD =
  /\b(?:wife|husband|partner|kids?|son|daughter|baby|family|dog|cat|puppy|wedding|married|house|apartment)\b/i;

export const speaksOfSelf = (text: string): boolean => text.search(FIRST_PERSON) >= 0;

/**
 * Puts the speaker's name in place of "I" and "we", outside quotation marks. "We" is simply the team when it
 * means everyone present, and after its first mention.
 */
export function inThirdPerson(text: string, speaker: string | null, meansEveryone = false): string {
  const one = speaker ?? 'the author';
  const kind = HOUSEHOLD.test(text) ? 'household' : 'team';
  let isGroupKnown = meansEveryone || speaker === null;
  const group = (): string => {
    const name = isGroupKnown ? `the ${kind}` : `${one}'s ${kind}`;
    isGroupKnown = true;
    return name;
  };
  const nameFor = (word: string): string => {
    if (word === "let's") return `${group()} will`;
    if (word.endsWith('self') || word.endsWith('selves')) return 'personally';
    const name = word.startsWith('m') ? one : group();
    return word === 'me' || word === 'us' ? name : `${name}'s`;
  };

  const rename = (part: string): string => {
    let result = '';
    let end = 0;
    for (const match of part.matchAll(FIRST_PERSON)) {
      const { pronoun, short, adverbs = '', verb, other } = match.groups ?? {};
      result += part.slice(end, match.index);
      end = match.index + match[0].length;
      if (other) {
        result += nameFor(other.toLowerCase());
        continue;
      }
      const name = pronoun?.toLowerCase() === 'we' ? group() : one;
      const isJoint = /^\S+ (?:\S+ )?and $/.test(result);
      const keepsForm = short || isJoint || (AUXILIARY_BEFORE.test(result) && !result.endsWith('and '));
      const agreeing = verb && !keepsForm && !NOT_VERBS.has(verb) ? thirdPerson(verb) : verb;
      result += [name, short && SPELLED_OUT[short], adverbs.replace(/ (?:all|both)\b/, '').trim(), agreeing]
        .filter(Boolean)
        .join(' ');
    }
    return result + part.slice(end);
  };

  const parts = text.split(QUOTED);
  return capitalise(
    agreeAfterAnd(parts.map((part, index) => (index % 2 ? part : rename(part))).join(''), text),
  );
}

const SECOND_VERB =
  / (and|but) ((?:never |always |also |usually )?)(am|have|don't|prefer|like|love|hate|want|need|live|use|work)\b(?! (?:is|are|was)\b)/;

/** "I live in Leeds and work from home" has a second verb with the same subject. */
function agreeAfterAnd(renamed: string, original: string): string {
  const hasPlainSubject = /^(?:I|We)(?:'m|'re)? (?!will|would|can|should|must)/i.test(original);
  const index = renamed.search(SECOND_VERB);
  if (!hasPlainSubject || index < 0 || /\bto \w+/.test(renamed.slice(0, index).replace(/allergic to/, '')))
    return renamed;
  return renamed.replace(
    SECOND_VERB,
    (_whole, joint: string, adverb: string, verb: string) => ` ${joint} ${adverb}${thirdPerson(verb)}`,
  );
}
