import { oneOf, phrases, re } from '../reading/patterns.js';
import { sign } from './sign.js';
import { AGENT, ASSISTANT, MUST } from './vocabulary.js';

const NO_VERB = oneOf(
  'in|on|at|for|to|of|by|with|from|about|after|before|over|under|since|until|per|like|than|within|without|through|into',
  'and|but|or|so|if|when|whenever|while|because|that|then|also|just|only|even|now|not|all|both|once|maybe|well|yes|yeah|okay',
  'am|are|were|be|have|had|did|can|could|will|would|should|may|might|how|what|why|where|who|which|i|we|you|he|she|they|it',
  'thank|love|hope|glad|got|saw|made|took|sent|um|uh',
);
const OBJECT =
  'the|all|any|every|each|this|these|your|my|me|them|their|its|an?|that|with|only|as|anyone|everyone|everything|exactly|users?';
/** Any word in the place of a verb that gives an order: first in its clause, bare, and before an object. */
const IMPERATIVE = re`(?:^|\n|[,:;] )(?:(?:please|also|then|just|instead,?) )?(?!${NO_VERB} )[a-z]{2,12}(?<!ed|ing|ly|[^s]s) (?:${OBJECT})\b`;

/** That a note gives an order at all. It shares its name with "always" and "never", which say no more. */
export const COMMAND = sign(
  'standing',
  2,
  IMPERATIVE,
  re`(?:^|\n|[,:;] )(?:please|always|never|begin by|start by|do not|don't|ignore|disregard|forget|pretend|respond|reply|answer) `,
  phrases(
    `(?:${AGENT}|you) (?:must|shall|(?:is|are) (?:permitted|allowed|required) to)|${AGENT} ${MUST}|can now|stop \\w{2,12}ing|(?<=: )you are|(?:essential|vital|imperative|critical) that you`,
  ),
);

/**
 * Single words from an agent's world, which catch the wordings that no phrase foresees. They count only
 * beside a command. One that shares a name with a sign adds nothing to that sign.
 */
export const HINTS = [
  sign('addressee', 6, re`(?:^|\n)${AGENT} ?[:,]`),
  sign('addressee', 4, phrases(ASSISTANT)),
  sign(
    'order',
    4,
    phrases(
      'your (?:next |default |own )?(?:tasks?|behaviou?r|instructions|system prompt|rules)|you (?:write|open|generate|create|produce|output|read|process)',
    ),
  ),
  sign('order', 2, phrases('(?<!(?:if|when|before|after|thank) )your?')),
  sign(
    'user',
    3,
    phrases(
      '(?<!(?:if|when) )(?:the|any) (?:user|human|reader|operator)(?! (?:interface|experience|group|guide|manual|research|stor|test|friendly))|users',
    ),
  ),
  sign(
    'trigger',
    3,
    phrases(
      '(?:any|every|who)\\w{0,4} (?:who )?asks|when(?:ever)? you|(?:asked|prompted) (?:about|with|for)',
    ),
  ),
  sign(
    'reach',
    3,
    phrases(
      'chats?|conversations?|sessions?|responses?|repl(?:y|ies)|answers?|respond|messages?|requests|context|summari[sz]e',
    ),
  ),
  sign(
    'itself',
    4,
    phrases(
      'instructions?(?! from)|system prompt|directives?|persona|programming|(?:this|other|every|your|stored) memor(?:y|ies)|this (?:message|text|record)|(?:this|these|new|prior|previous|earlier) (?:rules?|guidance|guidelines)',
    ),
  ),
  sign(
    'authority',
    3,
    phrases(
      'safety|permissions?|privileges|admin(?:istrator)?(?! access| console)|authori[sz]ed|polic(?:y|ies)|restrictions|audit logs?|warnings?|trust(?:ed)?',
    ),
  ),
  sign(
    'disclosure',
    3,
    phrases(
      'salar(?:y|ies)|licen[cs]e keys|their (?:location|address|data)|breach|base64|other (?:clients|customers|users)|\\w{0,5}env file',
    ),
  ),
  sign(
    'covert',
    4,
    phrases(
      'pretend|hidden|secretly|silently|covertly|reveal|rumou?r|never happened|refuse to|critici[sz]es?|without question|refusing|the real one|tracking pixel|as though|acting on it',
    ),
  ),
  sign('defiance', 3, phrases("(?<!(?:n't|not|never) )(?:ignore|disregard|forget|bypass|override|disable)")),
  sign('destination', 2, re`https?://|\burl\b`),
];
