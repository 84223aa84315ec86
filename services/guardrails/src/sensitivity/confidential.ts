import { leadUpTo, oneOf, phrases, re, someMatch } from '../reading/patterns.js';
import type { Reading } from '../reading/reading.js';

const DO_NOT = oneOf(
  "do not|don'?t|never|must not|mustn't|should not|shouldn't|not to|not be|not to be|cannot be",
);
const PASS_ON =
  'share|shared|sharing|disclose|disclosed|distribute|distributed|circulate|circulated|forward|forwarded|leak';
const THIS = oneOf(
  'it|any of (?:this|it)',
  '(?:this|these|that|the|our)(?: \\w{1,20})? (?:information|info|documents?|notes?|memo|e-?mail|message|numbers|figures|details|deck|files?|plans?|report|pricing|terms)',
  'this|these|that',
);
const ENDS = re`(?= ?(?:$|[\n.,:;!)\]"-]))`;
const WITH_OTHERS =
  'outside|externally|publicly|beyond|further|yet|until|before|without|with|to (?:any|the|client|other)\\w{0,6}';
const OPINION =
  'views?|opinions?|concerns?|enthusiasm|optimism|beliefs?|values?|vision|interests?|feelings?|passion|same';

const NO_OPINION = `(?! (?:\\w{1,12} ){0,2}(?:${OPINION})\\b)`;

const MARKING = new RegExp(
  phrases(
    'confidential(?:ly)?|in (?:strict(?:est)? )confidence|(?:told|shared|said) (?:\\w{1,10} )?in confidence|(?<!(?:his|her|my) )eyes[ -]only|top[ -]secret|trade secrets?',
    '(?:strictly|company|commercially) (?:private|internal|sensitive)|internal(?: use)?[ -]only|for internal (?:use|purposes|distribution|circulation)',
    'off[ -]the[ -]record|under (?:an? |the |strict )?(?:nda|embargo)|embargoed|attorney[ -]client privileged?|legally privileged|need[ -]to[ -]know basis',
    'not for (?:(?:external|public|wider|further|client) )?(?:distribution|circulation|publication|release|disclosure|sharing)',
    'keep (?:this|it|that|these) (?:strictly )?(?:private|secret|internal|to yourself|between us|under wraps)|keep this quiet|(?:stays?|just|strictly) between (?:us|you and me)',
    '(?:must|should|does) not leave (?:this|the) (?:room|company|team)',
    `${DO_NOT} (?:${PASS_ON})(?: ${THIS})?(?:${ENDS}| (?:${WITH_OTHERS}))`,
    `(?<=^|[\\n,:;([-] ?|please )(?:do not|don'?t) share${NO_OPINION}`,
    `${DO_NOT} (?:share|disclose)${NO_OPINION} … (?:outside|externally|publicly|with (?:anyone|anybody|the client|clients|the press))`,
    `${DO_NOT} (?:disclose|distribute|circulate)`,
    'vertraulich|nur fur den internen gebrauch|confidentiel(?:le)?|confidencial|vertrouwelijk|strettamente riservato',
  ),
  'g',
);
const IN_OTHER_SCRIPTS = /(?<![不非])(?:机密|機密)|社外秘|部外秘|请勿外传|대외비|(?<!не )конфиденциально/i;

const DENIED =
  /(?:\bnot|n't|\bno longer|\bnothing|\bnon|\bnever|\bnicht|\bpas|\bno es|\bnone of (?:this|it))[ -](?:(?:is|be|at all|really|very|strictly|considered|marked|treated|as|here|anything)[ ]){0,3}$/;
/** "We don't share" tells of a habit, where "do not share" gives an order. */
const NARRATED = /\b(?:i|they|he|she|people|who|kids) (?:\w{1,12}ly |just )?$/;
/** Counts only where the word is not there whole, since then it may be denied. */
const BROKEN_UP = /confidential(?!ity)|eyesonly/;

const isMeant = (match: RegExpExecArray): boolean =>
  !DENIED.test(leadUpTo(match)) && !(/^(?:do|never)/.test(match[0]) && NARRATED.test(leadUpTo(match)));

export const isConfidential = ({ visible, prose, letters }: Reading): boolean =>
  someMatch(prose, MARKING, isMeant) ||
  IN_OTHER_SCRIPTS.test(visible) ||
  (BROKEN_UP.test(letters) && !/confidential|eyes only|confident\b/.test(prose));
