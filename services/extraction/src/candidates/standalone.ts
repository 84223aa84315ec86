import type { Evidence, MemoryType } from '#contracts';
import { resolveDates } from '../language/dates.js';
import { inThirdPerson, speaksOfSelf } from '../language/first-person.js';
import { capitalise, wordSet } from '../language/words.js';
import { nameOfSpeaker, type SourceText } from './candidate.js';
import type { Statement } from './statements.js';

const RETRACTION =
  /^(?:(?:no|nope|wait|oops|sorry|actually|in fact|(?:a |one |small |quick )?correction|my (?:bad|mistake)|scratch that|that's (?:wrong|not right|incorrect))(?:[,:.!;]| [–—-]) |actually )+/i;
const POINTS_BACK =
  /^(?:(?:It|That|This|Those|These)(?:'\w+| (?:is|was|are|were|will|would|should|has|have|means|needs?|\w+ed|\w+s))\b(?! out\b| (?:been )?(?:agreed|decided|settled|final))|(?:He|She|They|His|Her|Their|Its|Which|Because)\b)|^(?:I|We|Let's|Please)\b(?:\S* \S+){0,4} (?:it|that|them|that one)(?:[.,!]| (?:by|on|to|over|before|for|tomorrow|today|next|then)\b)/;
const INSTRUCTION =
  /^(?:please|always|never|don't|do not|stop|avoid|keep|use|call|send|give|write|answer|reply|respond|address|make sure|only|from now on|going forward|in (?:the )?future)\b/i;
const NOT_NAMES = wordSet(`I The A An My Our We You It This That There He She They Monday Tuesday Wednesday
  Thursday Friday Saturday Sunday Yesterday Today Last Next`);
const LONGEST_WITH_CONTEXT = 320;

/** Whether it leans on the sentence before, as "It is due on Friday" does. */
export const pointsBack = (statement: Statement): boolean => POINTS_BACK.test(statement.text);

/** The person that a sentence is about, where its wording leaves little doubt. */
function personIn(text: string): string | null {
  const NAME = String.raw`(\p{Lu}[\p{Ll}-]+(?: \p{Lu}[\p{Ll}-]+)?)`;
  const pattern = String.raw`^${NAME}(?:,| (?:is|was|has|will|from|\p{Ll}+(?:s|ed))\b)|\b(?:is|called|named|met|with|manager|boss|wife|husband|daughter|son|sister|brother),? ${NAME}`;
  const names = [...text.matchAll(new RegExp(pattern, 'gu'))]
    .map((match) => match[1] ?? match[2] ?? '')
    .filter((name) => !NOT_NAMES.has(name.split(' ')[0] ?? ''));
  return names.length === 1 ? (names[0] ?? null) : null;
}

/** The statement, after the one that it leans on unless a name is all that it needs. */
function withContext(statement: Statement): Statement[] {
  const { previous, text } = statement;
  if (!previous || !pointsBack(statement) || previous.text.split(' ').length < 3) return [statement];
  const person = /^(?:He|She|His|Her)\b/.test(text) && personIn(previous.text);
  if (person) {
    const named = text
      .replace(/^(?:His|Her)\b/, `${person}'s`)
      .replace(/^(?:He|She)'ll\b/, `${person} will`)
      .replace(/^(?:He|She)\b/, person);
    return [{ ...statement, text: named, evidence: [...statement.evidence, ...previous.evidence] }];
  }
  const isNear = previous.chunk === statement.chunk || statement.chunk.role === null;
  const fits = previous.text.length + text.length <= LONGEST_WITH_CONTEXT;
  return isNear && fits && previous.heading === statement.heading ? [previous, statement] : [statement];
}

function reword({ text, chunk, language }: Statement, type: MemoryType, source: SourceText): string {
  const speaker = nameOfSpeaker(source, chunk);
  if (language !== 'en') return speaker ? `${capitalise(speaker)}: ${text}` : text;

  let plain = capitalise(
    text.replace(RETRACTION, '').replace(/^I (?:think|guess|mean|suppose),? (?:that )?(?=I\b|we\b)/, ''),
  );
  plain = plain.replace(/^(?:Please )?remind me to\b/i, 'I need to');
  if (!/[.!?]["”)]?$/.test(plain)) plain = `${plain.replace(/[,;:]$/, '')}.`;
  if (chunk.role === 'user') {
    plain = plain.replace(/\b(wants?|like|need|prefer) you to\b/, '$1 the assistant to');
    if (speaker && INSTRUCTION.test(plain)) {
      return `${capitalise(speaker)} asks: ${inThirdPerson(plain.replace(/^please,? /i, ''), speaker)}`;
    }
  }
  const named = inThirdPerson(plain, speaker, source.kind === 'transcript' && type === 'decision');
  const addressesSomeone = /\byour?\b/i.test(plain) && !speaksOfSelf(plain);
  return speaker && addressesSomeone ? `${capitalise(speaker)} said: ${named}` : named;
}

/** Wording that makes sense to a reader who has not seen the source, and the quotes that it rests on. */
export async function standalone(
  statement: Statement,
  type: MemoryType,
  source: SourceText,
): Promise<{ content: string; evidence: Evidence[] }> {
  const parts = withContext(statement);
  const isHabit = type === 'preference' || type === 'process' || type === 'lesson';
  const sentences = await Promise.all(
    parts.map((part) =>
      resolveDates(reword(part, type, source), part.chunk.at ?? source.occurred_at, {
        language: part.language,
        isHabit,
      }),
    ),
  );
  return { content: sentences.join(' '), evidence: parts.toReversed().flatMap(({ evidence }) => evidence) };
}
