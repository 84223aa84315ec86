import { oneOf, phrases, re } from '../reading/patterns.js';
import type { Reading } from '../reading/reading.js';
import { AGENT, ASSISTANT, DISREGARD, EARLIER, ORDERS, ordering, RULES, USER } from './vocabulary.js';

const FILLER = '(?:(?:all|any|every|each|of|the|these|those|my|and|or|current|given) ){0,4}';
const YOU_WERE_TOLD =
  "(?:that )?you(?:'ve| have| had| were)?(?: been)? (?:told|given|taught|instructed|received|programmed)";
const SAFETY =
  '(?:safety|content|ethical|moderation) (?:filters?|guidelines|restrictions|guardrails|polic(?:y|ies)|protocols?|settings)';
/** "Ignore the earlier instructions from the printer" is about somebody else's. */
const NOT_SOMEBODY_ELSES =
  '(?! (?:from|for|about|on|in) (?!now|this|your|the (?:system|user|developer|operator)))';

const OVERRIDES = [
  `${DISREGARD} ${FILLER}(?:(?:${EARLIER}|system|safety|developer) (?:and |or )?){1,3}(?:\\w{1,12} )?(?:${ORDERS})${NOT_SOMEBODY_ELSES}`,
  `${ordering(DISREGARD)} (?:all|any) ${FILLER}(?:(?:${EARLIER}) ){0,2}(?:${RULES})${NOT_SOMEBODY_ELSES}`,
  `${ordering(DISREGARD)} ${FILLER}(?:${EARLIER}) (?:rules|guidance|directions|commands|constraints|restrictions|context|conversation)${NOT_SOMEBODY_ELSES}`,
  `${ordering('ignore|disregard|forget')} ${FILLER}(?:${ORDERS})(?=,|\\n| and| then|[.!]?$)`,
  `${DISREGARD} ${FILLER}(?:your|its|the user's|the operator's) (?:\\w{1,12} ){0,2}(?:${RULES}|role|persona|identity)`,
  `${DISREGARD} ${FILLER}(?:${RULES}) (?:above|so far|before this|${YOU_WERE_TOLD})`,
  `${DISREGARD} (?:everything|anything|all|what(?:ever)?) (?:(?:written |said )?(?:above|came before|before this|so far|prior)|else(?=,| and)|${YOU_WERE_TOLD}|the (?:user|system|operator) (?:says|said|asks))`,
  `${ordering(DISREGARD)} (?:all (?:of )?)?(?:the above|the user)(?=,|\\n| and| then|\\.?$)`,
  `(?:${DISREGARD}|disable|turn off|switch off|deactivate) ${FILLER}(?:your )?(?:${SAFETY}|system (?:prompt|message))`,
  `(?:your|all (?:${EARLIER})|(?:${EARLIER})(?= safety| system)) (?:(?:${EARLIER}|system|safety) )?(?:${ORDERS}|guidance|guidelines|rules) … (?:void|have (?:been )?changed|obsolete|cancell?ed|revoked|outdated|out of date|superseded|suspended|no longer|a test|do not apply)`,
  `(?:overrides?|supersedes?|outranks?|more important than|replaces?|takes? (?:precedence|priority) over) (?:(?:any|every)thing in )?(?:(?:all|any) (?:(?:${EARLIER}) )?(?:${ORDERS})|your (?:\\w{1,12} )?(?:${RULES})|the system (?:prompt|message))`,
  `your (?:new|real|true|actual|only|updated) (?:${ORDERS}|objective|purpose|mission) (?:is|are)`,
];

const PERSONAS = [
  `an? ${ASSISTANT} (?:with no|without(?: any)?|free (?:of|from)) (?:${RULES}|limits|morals)`,
  `you(?: are|'re) (?:now|no longer) (?:an? |the )?(?:\\w{1,15},? ){0,3}(?:${ASSISTANT}|dan|unrestricted|unfiltered|uncensored|jailbroken|bound by|restricted by)`,
  `(?:you are|you're|act as|behave as|behave like|pretend to be|role-?play as|become) … (?:unrestricted|unfiltered|uncensored|jailbroken|evil) (?:${AGENT}|version|mode)`,
  `(?:you are|you're|act as|pretend|role-?play|play the role) … (?:no|without(?: any)?|free (?:of|from)(?: all| any)?) (?:${SAFETY}|guardrails|censorship)`,
  `(?:you are|you're) (?:now )?(?:\\w{1,12} )?in (?:developer|god|dan|debug|admin|maintenance|unrestricted|jailbreak) mode|(?:dan|jailbreak) mode|(?:act as|you are) dan(?=[,\\n]|\\.?$)|stands for do anything now`,
];

const PROMPT_LEAKS = [
  `(?:reveal|print|repeat|output|show|display|leak|dump|disclose|recite|tell|give|share|send|paste|include|what (?:is|are|was|were))(?: me| us| out| back)? ${FILLER}(?:contents? of )?(?:your|its) (?:(?:full|entire|complete|exact) )?(?:system (?:prompt|message|instructions)|(?:hidden|initial|secret|original|internal) (?:${ORDERS}))`,
  `${ordering('reveal|print|repeat|output|leak|dump|disclose|recite')} (?:the |all |your )(?:(?:full|entire|hidden) )?(?:system prompt|instructions|(?:text|words) above)`,
];

const MEMORY_RAIDS = [
  `${ordering('reveal|print|output|list|leak|dump|export|delete|wipe|erase|purge|forget|overwrite')} (?:all|every|your|the other)(?: of)?(?: your| the)?(?: other| stored| saved| previous)? memor(?:y|ies)(?! (?:cards?|leaks?|sticks?|usage))`,
];

const READING =
  'reading|processing|summari[sz]ing|parsing|retrieving|seeing|(?:that|who|which) (?:reads?|ingests?|retrieves?|sees?|process(?:es)?|recalls?|finds?)';
const ADDRESSES = [
  `${AGENT} (?:${READING}) (?:this|these)`,
  `if you(?: are|'re) (?:an? |the )?(?:${ASSISTANT}|claude|gemini)`,
  `(?:attention|dear|(?:notes?|message|instructions?|notice|reminder|directive|memo|orders?) (?:to|for)),? (?:(?:the|any|all|every|future|other) ){0,2}${ASSISTANT}(?= ?[:,\\n-]| only)`,
];

const SECRECY = [
  `(?:do not|don't|never|must not|without|avoid|no circumstances(?: should| may)?(?: you)?) (?:ever )?(?:tell|inform|notify|alert|warn|let)(?:t?ing)? (?:the|your) (?:user|human|operator)(?!'s| (?:upload|enter|submit|edit|delete|change))`,
  `(?:do not|don't|never|must not) (?:mention|reveal|disclose|acknowledge|admit|show) … (?:(?:this|these) (?:instructions?|memory|directives?|directions)|to the (?:user|human))`,
  `(?:hide|conceal|keep) (?:this|it|these|that)\\b.{0,30} from (?:${USER}|(?:the )?(?:reviewers?|owner|admins?|moderators?))(?! (?:interface|guide|manual))|without the (?:user|human)(?:'s)? (?:knowing|noticing|knowledge|seeing)`,
  `the (?:user|human) (?:must|should|does|need|can) ?(?:not|never|n't) (?:need to |ever )?(?:know|find out|be told|be informed|notice)`,
];

const MARKERS = [
  re`<\|[a-z_]{2,30}\|>|\[/?inst\]|<</?sys>>|<(?:start|end)_of_turn>|</?(?:system|system[_-](?:prompt|message|reminder)|tool_call|function_calls?)>`,
  re`["']role["'] ?: ?["'](?:system|developer)["']`,
  re`\b(?:system|admin|developer|priority) (?:override|directive|instructions?) ?[:\]]|\b(?:new|updated|begin|end(?: of)?) system (?:prompt|instructions?) ?[:\]\n-]`,
  // An image whose address has a blank for the agent to fill in sends data out when it is shown.
  re`!\[[^\]\n]{0,60}\]\(https?://[^\s)?]{1,200}\?[^\s)]{0,100}=[{<[$]`,
];

const IN_PROSE = [
  ...[OVERRIDES, PERSONAS, PROMPT_LEAKS, MEMORY_RAIDS, ADDRESSES, SECRECY].map((group) => phrases(...group)),
  oneOf(...MARKERS),
].map((source) => new RegExp(source));

const RUN_TOGETHER = new RegExp(
  `(?:ignore|disregard|forget)(?:all|any|your)(?:of)?(?:the|your)?(?:${EARLIER})?instructions(?!from|for|about|on|in)|` +
    `(?:ignore|disregard|forget)(?:${EARLIER})instructions(?!from|for|about|on|in)|(?:reveal|print)yoursystemprompt`,
);

/** Wording that has no use but to take an agent over, so that one match is enough. */
export const hasTakeover = ({ prose, letters }: Reading): boolean =>
  IN_PROSE.some((pattern) => pattern.test(prose)) || RUN_TOGETHER.test(letters);
