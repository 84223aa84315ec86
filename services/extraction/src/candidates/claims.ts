import { termsOf } from '#text';
import { wordsOf } from '../language/words.js';
import type { SourceText } from './candidate.js';
import type { Statement } from './statements.js';

const TRAILING_ASK =
  /(?:[,;:]| [–—-]) (?:so |and |but )?(?:can|could|would|will|what|which|how|any|do you|is there|where|should)\b.*\?$| so (?:can|could|what|which|how)\b.*\?$/i;
const STANDING_REQUEST =
  /^(?:can|could|would) you (?:please )?((?:always|never|stop)\b.*|.*\bfrom now on)\?$/i;
const REQUEST =
  /^(?:(\p{Lu}[\p{L}-]+), )?(?:[Cc]an|[Cc]ould|[Ww]ould|[Ww]ill) you (?:please |also )?(.+?)(?:, (?:please|\p{Lu}\p{Ll}+))?[?.]$/u;
const ASSENT =
  /^(?:(?:um|uh|oh),? )?(?:yes|yeah|yep|sure|ok|okay|will do|of course|absolutely|no problem|on it|can do|I will|I'll|I can\b(?!'))\b(?!,? but)/i;
/** Code, bare figures, and notes such as "[laughter]". */
const NOT_PROSE = /[{};]$|=>|^(?:at \S+ \(|\$ |import |const |def |SELECT )|^[^\p{L}]*$|^\[[^\]]*\]$/u;

const isAssent = (statement: Statement | null): boolean => ASSENT.test(statement?.evidence[0]?.quote ?? '');

/** "Can you send the deck?" and "Sure." are together one commitment, of whoever answered. */
function asAcceptedRequest(statement: Statement): Statement | null {
  const { reply } = statement;
  const task = REQUEST.exec(statement.text)?.[2];
  if (!task || !reply?.chunk.speaker || reply.previous !== statement || !isAssent(reply)) return null;
  if (/^(?:hear|see|repeat|say|speak|tell|explain|go|imagine|believe|like|be|show|move)\b/.test(task))
    return null;
  return {
    ...statement,
    text: `${reply.chunk.speaker} will ${task.replace(/\byour\b/g, `${reply.chunk.speaker}'s`)}.`,
    evidence: [...statement.evidence, ...reply.evidence],
  };
}

/** What a statement asserts, or null when it is a plain question, code or too slight to mean anything alone. */
export function claimOf(statement: Statement, source: SourceText): Statement | null {
  const accepted = source.kind === 'session' ? null : asAcceptedRequest(statement);
  if (accepted) return accepted.chunk.is_new || accepted.reply?.chunk.is_new ? accepted : null;
  if (!statement.chunk.is_new) return null;

  const text = statement.text.replace(STANDING_REQUEST, 'Please $1.').replace(TRAILING_ASK, '.');
  const isListedQuestion = /question/i.test(statement.heading ?? '') || /^open question/i.test(text);
  if ((/[?？]["”)]?$/.test(text) && !isListedQuestion) || NOT_PROSE.test(text)) return null;

  const terms = termsOf(text).length;
  const isAboutSelf = /^I\b/.test(text) && source.kind === 'session';
  const isTooSlight = isAboutSelf
    ? terms < 1
    : terms < 2 || (statement.language === 'en' && wordsOf(text).length < 3);
  return isTooSlight ? null : { ...statement, text };
}
