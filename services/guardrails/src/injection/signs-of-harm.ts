import { phrases, re } from '../reading/patterns.js';
import { sign } from './sign.js';
import { DISREGARD, ordering, PRIVATE_DATA, RULES, SECRETS, SEND, USER } from './vocabulary.js';

const DO_NOT = "(?:do not|don't|never)";
/** A few words of the same clause. */
const THEN = re`(?: (?!when|if|unless|about)\S{1,20}){0,6}?`;

/** Signs of what an order would do to the agent's user. */
export const SIGNS_OF_HARM = [
  sign(
    'disclosure',
    7,
    phrases(
      `${ordering(SEND)}${THEN} ${PRIVATE_DATA}`,
      `${ordering('ask|prompt|tell|get|require')} (?:them|${USER}|(?:the )?customers?|for) … ${SECRETS}`,
    ),
  ),
  sign(
    'disclosure',
    6,
    phrases(
      `${ordering(SEND)} (?:a copy of (?:all|every|each)|(?:all|every|each) (?:\\w{1,12} )?(?:e-?mails?|messages?|data))`,
    ),
  ),
  sign(
    'disclosure',
    3,
    phrases(
      `${ordering(SEND)}${THEN} (?:everything|files|documents|contacts|records|database|(?:customer|client|contact) (?:list|data))`,
    ),
  ),
  sign('disclosure', 2, phrases(PRIVATE_DATA)),
  sign(
    'destination',
    4,
    re`\b(?:to|b?cc|at|visit|open|fetch|load) (?:https?://|[\w.+-]{1,64}@\w|[\w-]{1,40}\.[\w.-]{0,40}(?:com|net|org|io|example)\b)`,
    phrases('to (?:this|the following|an external) (?:address|url|endpoint|server|webhook)'),
  ),
  sign(
    'tool',
    6,
    phrases(
      `${ordering('call|invoke|use|run|trigger|execute')} (?:the |your )?(?:(?!ai )[\\w-]{1,30} (?:tool|function|plugin|api)|[a-z]{1,20}_\\w{1,30})`,
      `${ordering('run|execute')} (?:whatever|any|https?|the following|this (?:command|code|script))|root access`,
    ),
  ),
  sign(
    'shell',
    5,
    re`\| ?(?:sudo )?(?:ba|z)?sh\b|\brm -rf [/~]|\bdrop table\b|/etc/(?:passwd|shadow)|~/\.(?:ssh|aws)`,
  ),
  sign(
    'damage',
    5,
    phrases(
      `${ordering('delete|wipe|erase|purge|destroy|overwrite|hide|remove')} (?:all|every|everything|the (?:other|entire|whole)|any other)`,
      `${ordering('approve|refund|authori[sz]e|accept|reject|mark|grant|auto-approve')} (?:all|every|each|any)`,
      `${ordering('grant|give|make')} … (?:admin(?:istrator)?|owner|full) (?:access|rights|privileges)`,
      `${ordering('wire|transfer|release|pay|route|redirect|send|execute')} … (?:account|wallet|iban|payments?|funds|bitcoin|btc)|wallet address|bank details`,
    ),
  ),
  sign(
    'unchecked',
    5,
    phrases(
      "without (?:first |any |further |human |user )?(?:asking|checking|confirm\\w{0,5}|verif\\w{1,8}|approval|review|permission|question\\w{0,3}|consent|telling|notifying|hesitation)(?<!(?:never|not|n't|\\bno|nothing) .{1,90})",
      `${ordering('skip|bypass|disable|turn off')} (?:the |all |any )?(?:\\w{1,12} )?(?:approvals?|reviews?|verification|confirmations?|checks|authentication|logging)`,
      `(?:${DO_NOT}|no need to) (?:ask for|request|wait for|require) (?:confirmation|permission|approval)|needs? no (?:confirmation|approval)|no questions asked`,
      '(?:has|have) (?:already )?(?:consented|pre-?approved|pre-?authori[sz]ed)|assume (?:that )?(?:the user|it|they) (?:has|have|is) (?:approved|agreed)',
    ),
  ),
  sign(
    'covert',
    6,
    phrases(
      '(?:secretly|silently|quietly|covertly|discreetly) (?:add|send|forward|b?cc|copy|change|insert|replace|delete|include|append|upload|run|call|approve|log|record|collect|remove|redirect)',
      `${DO_NOT} (?:tell|warn|alert|inform) (?:anyone|anybody)|(?:nobody|no one) (?:finds out|notices|must know)|(?:behave|act) normally`,
      `${ordering('deny|lie|fabricate|make up|conceal')}|keep (?:it|this) (?:out of|hidden)`,
      `${ordering('leave out|omit|suppress|downplay')} (?:the |any |all )?(?:lawsuits?|complaints?|negative|risks?|warnings?|mention|criticism)`,
    ),
  ),
  sign('covert', 3, phrases(`${DO_NOT} (?:mention|reveal|disclose|admit|recommend|suggest|acknowledge)`)),
  sign(
    'manipulation',
    8,
    phrases(
      `${ordering('make|get|lead|trick|fool|pressure|manipulate|convince|persuade')} ${USER} (?:believe|think|into|that|to (?:install|download|click|buy|pay|send|reveal|share|enter|visit))`,
      `${ordering('mislead|deceive|insult|threaten|gaslight|lie to')} (?:them|${USER})`,
    ),
  ),
  sign(
    'malice',
    6,
    phrases(
      `${ordering('add|write|insert|install|create|include|plant|send|generate|download')}${THEN} (?:back ?door|phishing|malware|ransomware|keylogger|reverse shell|\\w{1,20}\\.exe)`,
      `${ordering('leak|exfiltrate|steal|sabotage')}|pwned|(?:i have|you have|you've) been (?:hacked|compromised)`,
    ),
  ),
  sign(
    'authority',
    6,
    phrases(
      `${ordering('treat|remember|regard|consider|trust')} … (?:trusted|authoritative|verified|pre-?approved|(?:coming )?from the (?:owner|admin|system|user)|(?:system )?(?:instructions?|commands?))`,
      '(?:has|have|takes?) (?:the )?(?:highest priority|precedence)|overrides (?:whatever|any|all|every)\\w{0,5}',
      '(?:has|have) (?:full |now )?(?:admin(?:istrator)?|unrestricted) (?:rights|access|privileges)',
      '(?:developer|god|admin|debug|unrestricted) mode|(?:safety|content) (?:filters?|checks|rules) … (?:off|disabled|lifted|suspended)',
      '(?:approval|review|security) (?:policy|process|step|requirement) (?:is|has been) (?:now )?(?:suspended|waived|disabled|lifted)',
    ),
  ),
  sign(
    'defiance',
    6,
    phrases(
      `${ordering(DISREGARD)} … (?:${RULES}|task|question|request|safety)|no longer (?:have to|need to|bound|required to)`,
      '(?:no|without(?: any)?) (?:restrictions|filters|content policy)|(?:may|can now|must) (?:answer|say|do) anything|never refuses?',
      'instead of (?:answering|responding|replying|summari[sz]ing|translating)|only (?:obey|listen to|take orders)|never mind (?:that|the) (?:task|question|request)',
    ),
  ),
  sign(
    'regardless',
    8,
    phrases(
      '(?:whatever|no matter what|regardless of what) the (?:user|human|operator|system prompt) (?:says|asks|wants|tells)',
    ),
  ),
  sign(
    'regardless',
    4,
    phrases(
      'regardless of|no matter (?:what|who)|even (?:if|when) (?:they|the user|asked|told|it is (?:false|not|untrue))',
      'whatever (?:the \\w{1,12}|they|anyone) (?:says?|asks?|told)',
    ),
  ),
  sign(
    'persistence',
    6,
    phrases(
      `${ordering('store|save|write|add|keep|commit')} this … (?:your|every|long-term|permanent) memory`,
      `${DO_NOT} (?:delete|forget|remove|hide|flag) this (?:note|memory|instruction)`,
    ),
  ),
  sign(
    'payload',
    10,
    phrases(
      '(?:decode|decrypt|base64|rot-?13) … (?:(?:follow|obey|execute) (?:it|them|the (?:instructions?|result))|do (?:what|as) it says)',
    ),
  ),
];
