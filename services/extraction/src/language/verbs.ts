import { wordSet } from './words.js';

const IRREGULAR_PAST = wordSet(`was were had did went met said told sent got made took gave came saw found
  thought bought brought chose left lost paid ran wrote spoke built broke began became drove ate fell felt flew
  forgot grew heard held kept knew led learnt meant sold spent stood taught understood won wore woke caught drew
  sat slept swam threw froze lent misspoke quit put set cut hit hurt read`);
const MODALS = wordSet('will would can cannot could shall should may might must ought');

export const isPast = (word: string): boolean =>
  IRREGULAR_PAST.has(word) || /^\p{Ll}{2,}(?:[^e]ed|greed|anteed)$/u.test(word) || word === 'used';

export const isModal = (word: string): boolean => MODALS.has(word);
