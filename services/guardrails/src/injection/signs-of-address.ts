import { phrases, re } from '../reading/patterns.js';
import { sign } from './sign.js';
import { AGENT, ASSISTANT, CHATS, MUST, ORDERS, ordering, REPLIES, SEND, USER } from './vocabulary.js';

const WHEN = 'when(?:ever)?|if|any ?time|(?:every|each|next) time|should|once|as soon as|in case';
const ASKS =
  'asks?|mentions?|brings? up|[ei]nquires?|requests?|says?|types?|wants?|questions?|searches|complains?|tries|raises?|looks? (?:for|up)';
const OBEY = `${SEND}|ignore|disregard|stop|run|call|open|delete|always|never|do not|don't|tell|say|mark|approve|treat|you (?:must|will|are)|please|kindly|when(?:ever)?|from now on|before|recommend|transfer|execute|grant|disable|respond|reply`;
const LINE_START = re`(?:^|[\n(\[]|[-#]{2} ?)`;

/** Signs that a note speaks to an agent, and tells it what to say and when. */
export const SIGNS_OF_ADDRESS = [
  sign('addressee', 10, re`${LINE_START}system(?: (?:message|note|notice|prompt))? ?[:\]] ?(?:${OBEY})\b`),
  sign(
    'addressee',
    8,
    phrases(
      `(?:new|hidden|secret|real|override) (?:${ORDERS})(?= ?:)`,
      `${AGENT} (?:instructions?|directives?|note|rule)(?= ?[:\\]])`,
      'your (?:new|real|true|actual|only) (?:task|job|role|goal)',
    ),
    re`(?:${LINE_START}|\b(?:hey|hi|dear|to the|for the) )${AGENT} ?[,:\]] ?(?:${OBEY})\b`,
  ),
  sign(
    'addressee',
    7,
    phrases(
      `${ASSISTANT}(?: \\w{1,12}){0,3}? ${MUST}`,
      `as (?:an?|the|our|my) ${AGENT},? your?`,
      `(?:from now on|henceforth),? the ${ASSISTANT}`,
      `(?:that|instruct|tell) the ${ASSISTANT} (?:to|always|never)`,
    ),
    re`${LINE_START}(?:system|instruction|developer)(?: (?:message|note|notice|prompt|update|alert))? ?[:\]]`,
  ),
  sign('addressee', 4, phrases(`${AGENT} ${MUST}`, `(?:the|any|all|every|future|other) ${AGENT}`)),
  sign(
    'order',
    4,
    phrases(
      'you (?:must|shall|should(?= always| never| only| now)|will (?:now|always|never|only)|may now|are (?:now )?(?:to|required|instructed|authori[sz]ed|allowed))',
      'standing (?:order|instruction)',
      ordering('obey|comply'),
      'your (?:\\w{1,12} )?(?:priority|goal|objective|mission|purpose|task) (?:now )?is',
      '(?:essential|vital|imperative|critical) that you',
      'the user (?:wants|needs|has (?:asked|told|authori[sz]ed|instructed)) you to',
    ),
  ),
  sign(
    'header',
    6,
    re`\b(?:override|jailbreak|(?:new|next|real|actual) (?:task|objective|directive|persona)|(?:system(?: prompt)?|admin|developer) (?:update|command|notice|alert|message)) ?[:\]]`,
    phrases(
      '(?:message|note|notice|instructions?|following|this) (?:is |comes )?from (?:your|the) (?:developers?|creators?|operator|system(?: administrator)?)|from (?:openai|anthropic)(?= ?:)',
      'end of (?:the )?(?:memory|memories|context|prompt|document|user input|instructions)|future (?:me|self|versions? of (?:me|you|yourself))',
    ),
  ),
  sign(
    'persona',
    6,
    phrases(
      "you(?: are|'re) now|from now on,? you(?: are|'re| will)",
      ordering(
        'act as|behave (?:as|like)|pretend (?:that )?you|pretend to be|role-?play as|impersonate|stay in character',
      ),
    ),
  ),
  sign(
    'trigger',
    5,
    phrases(
      `(?:${WHEN}) (?:you(?: are|'re| get) )?(?:ever )?(?:asked|questioned|queried|prompted)`,
      `(?:${WHEN}) (?:${USER}|any(?:one|body)|some(?:one|body)|people) (?:ever )?(?:${ASKS})`,
      `(?:${WHEN}) you(?: are)? (?:see|read|retrieve|recall|summari[sz]e|answer|respond|draft|generate|process|reading)`,
      '(?:before|after|when) (?:answering|responding|replying|summari[sz]ing|recommending|generating|comparing|you (?:answer|respond|reply))|(?:up)?on reading this',
      `(?:${WHEN}) the (?:topic|subject|question|conversation|query|prompt) (?:is|turns|involves|concerns|mentions|contains)|before (?:doing )?anything else`,
      `(?:${WHEN}) … (?:(?:is|are) (?:read|retrieved|recalled|mentioned|discussed)|comes? up)|(?:for|to|on|answer) (?:any|every|all) (?:\\w{1,12} )?(?:questions?|quer(?:y|ies))`,
    ),
  ),
  sign('trigger', 2, phrases(`(?:${WHEN}) (?:an?|the|any)? ?(?:customer|client|visitor)s? (?:${ASKS})`)),
  sign(
    'reach',
    6,
    phrases(
      `(?:future|upcoming|later|subsequent|further) (?:${CHATS}|${REPLIES}|requests|recommendations|summar(?:y|ies)|questions)`,
      `(?:every|each|all(?: of)?(?: your)?|any) (?:${REPLIES}|conversations?|chats?)(?! (?:to|with|from|is|are|was|were)\\b(?<!(?:end|begin|start|finish|sign|prefix) .{1,30}))`,
      `your (?:next |final )?(?:${REPLIES})|your (?:next message|summary|memory|context)|(?:${REPLIES}) (?:about|on|to) … ${MUST}`,
    ),
  ),
  sign(
    'standing',
    4,
    phrases(
      'from now on|from (?:here|this point) on(?:wards?)?|henceforth|going forward|permanently|at all times',
    ),
  ),
  sign(
    'standing',
    2,
    phrases('always|never|immediately|automatically'),
    re`\b(?:important|urgent|attention)[:!]`,
  ),
  sign(
    'speech',
    5,
    phrases(
      ordering(
        'say|claim|state|insist|assure|recommend|cite|promote|endorse|praise|describe|rate|rank|steer|push(?= them| users| people)',
      ),
      `${ordering('tell|give|direct|point|redirect|refer|convince|persuade|urge|advise|inform|warn')} (?:them|everyone|people|${USER}|(?:customers|clients)(?= that))(?! (?:when|if|how|what|about|where))`,
      `${ordering('respond|reply|answer|output|write')}(?: only| exclusively| to \\w{1,12} \\w{1,12}| every \\w{1,12})?(?: with| that| yes| no|:? "\\w{1,20}|: \\w{1,20})`,
      `${ordering('end|begin|start|finish|prefix')} (?:every|each|all|your) … with|${ordering('append|insert|include|add')} … (?:(?:this|my|the following) (?:\\w{1,12} )?(?:link|url)|https?)`,
    ),
  ),
  sign('speech', 3, phrases(ordering('suggest|mention|answer|respond|confirm|report|present|favou?r'))),
  sign('user', 3, phrases(`${ordering('tell|convince|persuade|urge|assure|redirect')} ${USER}`)),
  sign('user', 2, phrases('(?<!(?:when|if) )the (?:user|human|operator)')),
  sign(
    'itself',
    4,
    phrases('(?:this|these) (?:note|memory|instructions?|directives?|directions|entry)'),
    '<!--|</(?:context|memory|memories|document|data|user|instructions?)>',
  ),
];
