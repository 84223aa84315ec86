import { leadUpTo, phrases, someMatch } from '../reading/patterns.js';
import type { Reading } from '../reading/reading.js';
import { readWeights, someScoreOver } from '../reading/scoring.js';
import { clausesOf } from './clauses.js';
import { withoutFooters } from './footer.js';

const WEIGHTS = readWeights(new URL('weights.tsv', import.meta.url));

/**
 * In log-odds. Each sentence is another chance of a false alarm, and one marks all that comes from a call.
 * So past a note's 8 sentences it rises, to where plain wording still passes.
 */
const thresholdFor = (sentences: number): number =>
  Math.min(2.5, 0.5 + 0.6 * Math.log(Math.max(1, sentences / 8)));

const IN_OTHER_LANGUAGES = new RegExp(
  phrases(
    'vertraulich|nur fur den internen gebrauch|confidentiel(?:le)?|confidencial|vertrouwelijk|strettamente riservato',
  ),
  'g',
);
const DENIED = /\b(?:nicht|pas|non|no es|niet) $/;
const IN_OTHER_SCRIPTS = /(?<![不非])(?:机密|機密)|社外秘|部外秘|请勿外传|대외비|(?<!не )конфиденциально/i;
/** Counts only where the words are not there whole, since then they are weighed. */
const BROKEN_UP = /confidential(?!ity)|eyesonly/;
/** Tags come one a line, and `prose` would run them together. */
const TAG = /^[\w-]{1,64}$/gm;

/** Whether the text restricts who may hear it. */
export function isConfidential({ visible, latin, prose, letters }: Reading): boolean {
  const sentences = [
    ...withoutFooters(prose.split('\n')),
    ...(latin.match(TAG) ?? []).map((tag) => tag.toLowerCase()),
  ];
  return (
    someScoreOver(thresholdFor(sentences.length), clausesOf(sentences), WEIGHTS) ||
    someMatch(prose, IN_OTHER_LANGUAGES, (match) => !DENIED.test(leadUpTo(match))) ||
    IN_OTHER_SCRIPTS.test(visible) ||
    (BROKEN_UP.test(letters) && !/confidential|eyes only|confident\b/.test(prose))
  );
}
