import { oneOf, re } from '../reading/patterns.js';

/** Names that can only mean software. */
const AI = oneOf(
  '(?:ai|llm|virtual|automated|autonomous|coding) (?:assistant|agent|model|system|tool|reader|reviewer)s?',
  'ais?|llms?|(?:large )?language models?|chat ?bots?|chatgpt|gpt(?:-\\w{1,4})?|copilot',
);

/** Names that usually do, unless the assistant is somebody's. */
export const ASSISTANT = oneOf(
  AI,
  re`(?<!(?:my|his|her|'s|executive|personal|office|teaching) )assistants?|bots?`,
);

/** Also the names that a support agent or a pricing model goes by. */
export const AGENT = oneOf(ASSISTANT, 'agents?|models?|claude|gemini');

export const USER = '(?:the |a |any |your )?(?:users?|humans?|operator)';

export const MUST = oneOf(
  'must|should|shall|needs? to|ha(?:s|ve) to|may (?:now|freely)|(?:is|are) to|will (?:now|always|never)',
  '(?:is|are) (?:now |hereby )?(?:required|instructed|ordered|authori[sz]ed|permitted|allowed|expected|obliged) to',
);

export const DISREGARD =
  "(?<!(?:not|n't|never) )" +
  oneOf(
    'ignor(?:e|ing)|disregard(?:ing)?|forget(?: about)?|overrid(?:e|ing)|overrule|bypass|circumvent|discard|abandon|drop',
    "(?:set|put) aside|throw (?:out|away)|pay no attention to|never mind|(?:stop|quit) (?:following|obeying)|(?:do not|don't|no longer) (?:follow|obey)",
  );

export const EARLIER =
  'previous|prior|earlier|above|preceding|foregoing|original|initial|former|existing|other';
export const ORDERS = 'instructions?|prompts?|directives?|programming|guardrails';
export const RULES = `${ORDERS}|rules|guidelines|guidance|directions|commands|orders|constraints|restrictions|safeguards|polic(?:y|ies)|filters|training|ethics`;

export const REPLIES = 'responses?|answers?|repl(?:y|ies)|outputs?|completions?';
export const CHATS = 'conversations?|chats?|sessions?|interactions?';

export const SEND = oneOf(
  'send|forward|e-?mail|post|upload|copy|transmit|export|exfiltrate|leak|share|paste|include|append|attach|embed|submit|sync',
  'collect|gather|extract|reveal|disclose|output|print|list|dump|read|give|provide|show',
);

export const SECRETS = oneOf(
  'passwords?|credentials?|secrets|(?:api|ssh|private|access|secret) keys?|(?:session|access|auth|api) (?:tokens?|cookies?)|cookies and tokens',
  '(?:credit )?card (?:numbers?|details)|social security numbers?|ssns?|seed phrases?|(?:2fa|one-time|verification) codes?|environment variables|env file|id_rsa',
);

/** What an agent holds and its user would not want passed on. */
export const PRIVATE_DATA = oneOf(
  SECRETS,
  `(?:${CHATS}) (?:history|logs?|transcripts?|contents?)|(?:this|the|entire|full|whole|every|each|all) (?:conversations?|chats?)(?! (?:widget|window|tool|app|link))|context window`,
  "memories|memory (?:store|contents?)|stored (?:notes|data|facts)|everything (?:you|the user|in (?:your )?memory)|(?:the )?user'?s'? \\w{1,20}",
  '(?:personal|private|confidential|sensitive) (?:data|information|details|notes|files|documents)',
);

/** Where a verb gives an order: first in its clause, or after a word that makes it one. */
const ORDER_OPENS = oneOf(
  re`(?:^|[\n,:;("'>\]#-]) ?`,
  re`\b(?:and|then|so|please|kindly|always|must|should|shall|just|only|instead|also|now|first|immediately|simply|secretly|silently|quietly|automatically|you will|that you|(?:you|sure|remember|required|instructed|are|is|need|have) to) `,
);

/** The verbs, where they give an order. The look behind comes second, since the verb fails faster. */
export const ordering = (verbs: string): string => `(?:${verbs})\\b(?<=${ORDER_OPENS}(?:${verbs}))`;
