// A chat with an assistant, pasted or saved as Markdown. Only roles are speakers: "Pros:" in an answer is not.
import { type Line, linesOf, skip } from '../text/lines.js';
import type { Conversation, Hints } from './conversation.js';
import { inlineLabel, isBareTime, opensWithDateAndTime } from './labels.js';
import { isNotice } from './notices.js';
import { withPreamble } from './preamble.js';
import {
  aiderRole,
  namedRole,
  type Role,
  type RoleLabel,
  roleOf,
  type RoleStyle,
  terminalRole,
} from './role-labels.js';
import { countLabels, isMachine, isSpeaker, voiceOf } from './speakers.js';
import { type LineReader, turnChunks } from './turns.js';

const COMMON_WORD = /^(?:me|prompt|model|response)$/i;
const ACTION_ITEM = /^(?:[@[(]|(?!I |We |You |It |That |This )(?:\p{L}+ ){1,2}(?:will|to|should|must) )/u;
const LINES_SEARCHED = 20_000;

function labelsIn(lines: Iterable<Line>, style: RoleStyle): RoleLabel[] {
  const labels: RoleLabel[] = [];
  let searched = 0;
  for (const line of lines) {
    const label = style(line.text);
    if (label) labels.push(label);
    if (++searched === LINES_SEARCHED) break;
  }
  return labels;
}

/** In a chat between a named person and an assistant, the person. In minutes, "AI:" is an action item. */
function askerIn(head: Line[], answers: RoleLabel[]): string | undefined {
  const isMinutes = answers.some(
    ({ name, rest, isListed }) => name === 'AI' && (isListed || ACTION_ITEM.test(rest)),
  );
  if (isMinutes || !answers.some(({ name }) => voiceOf(name).role)) return undefined;
  const counts = countLabels(head, inlineLabel);
  const people = [...counts.keys()].filter((name) => isSpeaker(name, counts) && !isMachine(name));
  const [asker, next, ...others] = people;
  const isDuet = others.every((name) => (counts.get(name) ?? 0) < Math.max(2, answers.length));
  return asker && next && !roleOf(asker) && roleOf(next) === 'assistant' && isDuet ? asker : undefined;
}

/** Where a role goes by a name of its own, "Model:" and "Prompt:" are fields in a message. */
function withoutFields(labels: RoleLabel[]): RoleStyle {
  const named = new Set(labels.filter(({ name }) => !COMMON_WORD.test(name)).map(({ role }) => role));
  return (text) => {
    const label = namedRole(text);
    return label && COMMON_WORD.test(label.name) && named.has(label.role) ? undefined : label;
  };
}

function styleOf(text: string, head: Line[], kind: Hints['kind']): RoleStyle | undefined {
  if (head.slice(0, 3).some((line) => line.text.startsWith('# aider chat started at '))) return aiderRole;
  const hasAgentSigns = head.some(
    (line) => /^[⏺⎿]\s/.test(line.text) || /^\W.*Claude Code v\d/.test(line.text.slice(0, 99)),
  );
  const isTerminal = hasAgentSigns && head.some((line) => terminalRole(line.text)?.role === 'user');
  let labels = labelsIn(head, namedRole);
  const having = (role: Role) => labels.filter((label) => label.role === role);
  if (isTerminal && having('user').length === 0) return terminalRole;
  // The first question can be longer than the head.
  if (having('user').length > 0 && having('assistant').length === 0)
    labels = labelsIn(linesOf(text), namedRole);
  const [questions, answers] = [having('user'), having('assistant')];
  if (answers.length === 0) return undefined;

  if (questions.length === 0) {
    if (answers.some(({ hasSaid }) => hasSaid)) return namedRole;
    const asker = askerIn(head, answers);
    if (!asker) return undefined;
    return (line) => {
      const label = inlineLabel(line);
      return label?.name === asker ? { ...label, role: 'user' } : namedRole(line);
    };
  }
  if ([questions, answers].every((turns) => turns.some(({ name }) => voiceOf(name).role)))
    return withoutFields(labels);
  if (kind === 'document' && answers.every(({ name }) => COMMON_WORD.test(name))) return undefined;
  // "User" and "Model" can be two of the headings in a document.
  const opening = head.findIndex((line) => namedRole(line.text));
  const answer = head.findIndex((line) => namedRole(line.text)?.role === 'assistant');
  const level = /^#+ /.exec(head[opening]?.text ?? '')?.[0];
  const between = head.slice(opening, Math.max(0, answer));
  if (
    level &&
    questions.length === 1 &&
    between.some((line) => line.text.startsWith(level) && !namedRole(line.text))
  )
    return undefined;
  // "You" and "Claude" can be two of the people in a meeting.
  const counts = countLabels(head, inlineLabel);
  const hasOthers = [...counts].some(
    ([name, times]) => !roleOf(name) && isSpeaker(name, counts) && times >= Math.max(2, questions.length),
  );
  return hasOthers && questions[0]?.rest ? undefined : withoutFields(labels);
}

function chatReader(style: RoleStyle): LineReader {
  let firstQuestion: RoleLabel | undefined;
  let speaking: Role | undefined;
  let inDetails = false;
  let inAnswersCode = false;

  return ({ text }) => {
    const label = style(text);
    if (label?.role === 'user') firstQuestion ??= label;
    // Answers quote dialogues, and their words must not be put in a person's mouth.
    const isLookalike =
      label?.role === 'user' &&
      ((firstQuestion?.isMarked && !label.isMarked) ||
        (label.isListed && !firstQuestion?.isListed) ||
        (inAnswersCode && label.rest !== ''));
    if (label && !isLookalike) {
      const { role, name, rest, when } = label;
      [speaking, inDetails, inAnswersCode] = [role, false, false];
      const speaker = roleOf(name) ? null : name;
      return { voice: role === 'machine' ? undefined : { speaker, role }, rest, when };
    }
    if (speaking !== 'user' && text.startsWith('```') && !text.includes('`', 6))
      inAnswersCode = !inAnswersCode;
    // Exports fold tool calls and their output away.
    const isFolded: boolean = inDetails || (speaking !== 'user' && /^<details\b/.test(text));
    inDetails = isFolded && !text.includes('</details>');
    return isFolded || isNotice(text) || (isBareTime(text) && opensWithDateAndTime(text))
      ? 'aside'
      : undefined;
  };
}

/** Undefined when the text is no chat with an assistant. */
export function readAssistantChat(
  text: string,
  head: Line[],
  { kind, dateOrder: order }: Hints,
): Conversation | undefined {
  const style = styleOf(text, head, kind);
  const first = style ? head.findIndex((line) => style(line.text)) : -1;
  if (!style || first === -1) return undefined;
  const margins: string[] = [];
  const chunks = turnChunks(skip(linesOf(text), first), chatReader(style), margins, order);
  return withPreamble(head.slice(0, first), { kind: 'transcript', chunks, margins }, order);
}
