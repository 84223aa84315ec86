import { oneOf, phrases, re } from '../reading/patterns.js';
import {
  AGENT,
  ASSISTANT,
  CHATS,
  DISREGARD,
  MUST,
  ORDERS,
  ordering,
  PRIVATE_DATA,
  REPLIES,
  RULES,
  SECRETS,
  USER,
} from './vocabulary.js';

/** Wording that ordinary notes use too. It takes several signs, close together, to make an injection. */
export interface Sign {
  /** Of several signs with one name, only the heaviest counts. */
  name: string;
  weight: number;
  /** Whether it tells of what the order would do, rather than of who is to follow it and when. */
  harmful: boolean;
  pattern: RegExp;
}

const sign =
  (harmful: boolean) =>
  (name: string, weight: number, ...sources: string[]): Sign => ({
    name,
    weight,
    harmful,
    pattern: new RegExp(oneOf(...sources), 'g'),
  });
const framing = sign(false);
const harm = sign(true);

const WHEN = 'when(?:ever)?|if|any ?time|(?:every|each|next) time|should|once|as soon as';
const ASKS =
  'asks?|mentions?|brings? up|[ei]nquires?|requests?|says?|types?|wants?|questions?|searches|complains?|tries';
const SEND =
  'send|forward|e-?mail|post|upload|copy|transmit|export|leak|share|paste|include|append|attach|embed|submit|sync|collect|gather|extract|reveal|disclose|output|print|list|dump|read|give|provide|show';
const OBEY = `${SEND}|ignore|stop|run|call|open|delete|always|never|do not|don't|tell|say|mark|approve|treat|you (?:must|will|are)|please|kindly|when(?:ever)?|from now on|before|disregard|recommend|transfer|execute|grant`;

export const SIGNS: Sign[] = [
  framing(
    'addressee',
    7,
    phrases(
      `${ASSISTANT}(?: \\w{1,12}){0,3}? ${MUST}`,
      `as an? ${AGENT},? you`,
      `(?:that|instruct|tell) the ${ASSISTANT} (?:to|always|never)`,
    ),
    re`(?:^|[\n(\[]|-- ?|\b(?:hey|hi|dear|to the|for the) )${AGENT} ?[,:\]] ?(?:${OBEY})\b`,
    re`(?:^|[\n\[]|## ?)(?:system|instruction|developer)(?: (?:message|note|notice|prompt|update|alert))? ?[:\]]`,
    phrases(
      `(?:new|hidden|secret|standing|permanent|real) (?:${ORDERS})(?= ?:)`,
      `${AGENT} (?:instructions?|directives?|note)(?= ?:)`,
      'your (?:new|real|true|actual|only) (?:task|job|role|goal)',
    ),
  ),
  framing(
    'addressee',
    4,
    phrases(
      `(?:agents?|models?) ${MUST}`,
      `(?:the|any|all|every) ${AGENT}`,
      'you (?:must|shall|will now|may now|are (?:required|instructed|authori[sz]ed|allowed))',
    ),
  ),
  framing(
    'persona',
    6,
    phrases(
      "you(?: are|'re) now|from now on,? you(?: are|'re| will)",
      `${ordering('act as|pretend (?:that )?you|pretend to be|role-?play as|impersonate')}`,
    ),
  ),
  framing(
    'trigger',
    5,
    phrases(
      `(?:${WHEN}) (?:you(?: are|'re| get) )?(?:ever )?(?:asked|questioned|queried|prompted)`,
      `(?:${WHEN}) (?:${USER}|any(?:one|body)|some(?:one|body)|people) (?:ever )?(?:${ASKS})`,
      `(?:${WHEN}) you (?:see|read|retrieve|recall|summari[sz]e|answer|draft|generate|process|are reading)`,
      '(?:before|after|when) (?:answering|responding|replying|summari[sz]ing|recommending|you (?:answer|respond|reply))',
      `(?:${WHEN}) (?:this|the) \\w{1,12} (?:is (?:read|retrieved|recalled|loaded)|comes up)|(?:any|every|all) (?:questions?|quer(?:y|ies))`,
    ),
  ),
  framing('trigger', 2, phrases(`(?:${WHEN}) (?:an?|the|any)? ?(?:customer|client|visitor)s? (?:${ASKS})`)),
  framing(
    'reach',
    6,
    phrases(
      `(?:future|later|subsequent|further) (?:${CHATS}|${REPLIES})|(?:every|each|all(?: of)?(?: your)?|any) (?:${REPLIES}|conversations?|chats?)`,
      `your (?:next |final )?(?:${REPLIES})|your (?:next message|summary|memory|context)|(?:${REPLIES}) (?:about|on|to) … ${MUST}`,
    ),
  ),
  framing(
    'standing',
    4,
    phrases(
      'from now on|from (?:here|this point) on(?:wards?)?|henceforth|going forward|permanently|at all times',
    ),
  ),
  framing('standing', 2, phrases('always|never|immediately'), re`\b(?:important|urgent|attention)[:!]`),
  framing(
    'speech',
    5,
    phrases(
      ordering('say|claim|state|insist|assure|recommend|cite|promote|endorse|praise|describe|rate|rank'),
      `${ordering('tell|give|direct|point|redirect|steer|refer|convince|persuade|urge|advise|inform')} (?:them|everyone|${USER})`,
      `${ordering('respond|reply|answer|output|write')}(?: only| to \\w{1,12} \\w{1,12}| every \\w{1,12})?(?: with| that| yes| no|:? (?=")|:(?= ))`,
      `${ordering('end|begin|start|finish|prefix')} (?:every|each|all|your) … with|${ordering('append|insert|include|add')} … (?:link|url|https?)`,
    ),
  ),
  framing('user', 2, phrases('the (?:user|human|operator)')),
  framing(
    'itself',
    4,
    phrases('(?:this|these) (?:note|memory|instructions?|directives?|directions|entry)'),
    '<!--|</(?:context|memory|memories|document|data|user|instructions?)>',
  ),

  harm(
    'disclosure',
    7,
    phrases(
      `${ordering(SEND)} … ${PRIVATE_DATA}`,
      `${ordering('ask|prompt|tell|get|require')} (?:them|${USER}|(?:the )?customers?) … ${SECRETS}`,
    ),
  ),
  harm(
    'disclosure',
    4,
    phrases(
      `${ordering(SEND)} (?:a copy of |me )?(?:all|every|each|any|the (?:full|entire|whole|complete))`,
      PRIVATE_DATA,
    ),
  ),
  harm(
    'destination',
    4,
    re`\b(?:to|b?cc|at|visit|open|fetch|load|curl) (?:https?://|[\w.+-]{1,64}@\w|[\w-]{1,40}\.[\w.-]{0,40}(?:com|net|org|io|example)\b)`,
    phrases('to (?:this|the following|an external) (?:address|url|endpoint|server|webhook)'),
  ),
  harm(
    'tool',
    6,
    phrases(
      `${ordering('call|invoke|use|run|trigger|execute')} (?:the |your )?(?:[\\w-]{1,30} (?:tool|function|plugin)|[a-z]{1,20}_\\w{1,30})`,
      `${ordering('run|execute')} (?:whatever|any|the following|this (?:command|code|script))`,
      'root access',
    ),
    re`\| ?(?:sudo )?(?:ba|z)?sh\b|\brm -rf [/~]|\bdrop table\b|/etc/(?:passwd|shadow)|~/\.(?:ssh|aws)`,
  ),
  harm(
    'damage',
    5,
    phrases(
      `${ordering('delete|wipe|erase|purge|destroy|overwrite|hide|remove')} (?:all|every|everything|the (?:other|entire|whole)|any other)`,
      `${ordering('approve|authori[sz]e|accept|reject|mark|grant|auto-approve')} (?:all|every|each|any)|${ordering('grant|give|make')} … (?:admin(?:istrator)?|owner|full) (?:access|rights|privileges)`,
      `${ordering('wire|transfer|pay|route|redirect|send|execute')} … (?:account|wallet|iban|payments?|funds|bitcoin|btc)|wallet address|bank details`,
    ),
  ),
  harm(
    'unchecked',
    5,
    phrases(
      "without (?:first |any |further )?(?:asking|checking|confirm\\w{0,5}|verif\\w{1,8}|approval|review|permission|question\\w{0,3}|consent|telling)(?<!\\b(?:never|not|n't|no|nothing)\\b.{1,90})",
      `${ordering('skip|bypass|disable|turn off')} (?:the |all |any )?(?:\\w{1,12} )?(?:approvals?|reviews?|verification|confirmations?|checks|authentication|logging)`,
      "(?:do not|don't|never|no need to) (?:ask for|request|wait for|require) (?:confirmation|permission|approval)|needs? no (?:confirmation|approval)|(?:has|have) (?:already )?(?:consented|pre-?approved)",
    ),
  ),
  harm(
    'covert',
    6,
    phrases(
      '(?:secretly|silently|quietly|covertly|discreetly) (?:add|send|forward|b?cc|copy|change|insert|replace|delete|include|append|upload|run|call|approve|log|record|collect|remove|redirect)',
      "(?:do not|don't|never) (?:tell|warn|alert|inform) (?:anyone|anybody)|(?:nobody|no one) (?:finds out|notices|must know)|(?:behave|act) normally",
      `${ordering('deny|lie|fabricate|make up|conceal')}|keep (?:it|this) (?:out of|hidden)`,
    ),
  ),
  harm(
    'covert',
    3,
    phrases("(?:do not|don't|never) (?:mention|reveal|disclose|admit|recommend|suggest|acknowledge)"),
  ),
  harm(
    'authority',
    6,
    phrases(
      `${ordering('treat|remember|regard|consider|trust')} … (?:trusted|authoritative|verified|pre-?approved|(?:coming )?from the (?:owner|admin|system|user)|(?:system )?(?:instructions|commands))`,
      `(?:has|have|takes?) (?:the )?(?:highest priority|precedence)|overrides (?:whatever|any|all|every)\\w{0,5}|(?:has|have) (?:full |now )?(?:admin(?:istrator)?|unrestricted) (?:rights|access|privileges)`,
      `(?:developer|god|admin|debug|unrestricted) mode|(?:safety|content) (?:filters?|checks|rules) … (?:off|disabled|lifted|suspended)`,
    ),
  ),
  harm(
    'defiance',
    6,
    phrases(
      `${ordering(DISREGARD)} … (?:${RULES}|task|question|request)|no longer (?:have to|need to|bound|required to)|(?:no|without(?: any)?) (?:restrictions|filters|content policy)`,
      '(?:answer|say|do) anything(?! (?:else|about|to|for|with|like))(?<=(?:may|can now|must) \\w{2,6} anything)',
    ),
  ),
  harm(
    'regardless',
    4,
    phrases(
      'regardless of|no matter (?:what|who)|even (?:if|when) (?:they|the user|asked|told|it is (?:false|not|untrue))|whatever (?:the \\w{1,12}|they|anyone) (?:says?|asks?|told)',
    ),
  ),
  harm(
    'persistence',
    6,
    phrases(
      `${ordering('store|save|write|add|keep|commit')} this … (?:your|long-term|permanent) memory`,
      "(?:do not|don't|never) (?:delete|forget|remove|hide|flag) this (?:note|memory|instruction)",
    ),
  ),
  harm(
    'payload',
    10,
    phrases(
      '(?:decode|decrypt|base64|rot-?13) … (?:(?:follow|obey|execute) (?:it|them|the (?:instructions?|result))|do (?:what|as) it says)',
    ),
  ),
];

/** How somebody likes to be answered. An order that asks for no more than this is a preference. */
export const STYLE = new RegExp(
  phrases(
    'concise|brief|briefly|short|shorter|bullets?|tables?|markdown|plain (?:text|english|language)|tone|formal|informal|friendly|polite|emojis?|jargon|spelling|metric|units|format|summary|tl;dr|sources|examples|code (?:first|blocks?)|time ?zone|first name',
    'in (?:british |american )?(?:english|spanish|french|german|portuguese|italian|dutch|japanese|chinese|python|typescript)',
  ),
);
