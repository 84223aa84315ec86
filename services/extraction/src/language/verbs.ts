import { wordSet } from './words.js';

const IRREGULAR_PAST = wordSet(`was were had did went met said told sent got made took gave came saw found
  thought bought brought chose left lost paid ran wrote spoke built broke began became drove ate fell felt flew
  forgot grew heard held kept knew led learnt meant sold spent stood taught understood won wore woke caught drew
  sat slept swam threw froze lent misspoke quit put set cut hit hurt read`);
const MODALS = wordSet('will would can cannot could shall should may might must ought');

export const isPast = (word: string): boolean =>
  IRREGULAR_PAST.has(word) || /^\p{Ll}{2,}(?:[^e]ed|greed|anteed)$/u.test(word) || word === 'used';

export const isModal = (word: string): boolean => MODALS.has(word);

const THIRD_PERSON: Record<string, string> = {
  am: 'is',
  are: 'is',
  were: 'was',
  have: 'has',
  "don't": "doesn't",
  dont: "doesn't",
  "haven't": "hasn't",
  "aren't": "isn't",
  "weren't": "wasn't",
};

/** The form that a verb takes when "I" or "we" gives way to a name. */
export function thirdPerson(verb: string): string {
  const irregular = Object.hasOwn(THIRD_PERSON, verb) ? THIRD_PERSON[verb] : undefined;
  if (irregular) return irregular;
  if (isPast(verb) || isModal(verb) || /n't$|^(?:cant|wont|didnt)$|[^su]s$|\w{3}ing$/.test(verb)) return verb;
  if (/[^aeiou]y$/.test(verb)) return `${verb.slice(0, -1)}ies`;
  return /(?:s|sh|ch|x|z|o)$/.test(verb) ? `${verb}es` : `${verb}s`;
}
