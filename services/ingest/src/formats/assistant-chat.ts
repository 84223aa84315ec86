// A chat with an assistant, pasted or saved as Markdown. Only roles are speakers: "Pros:" in an answer is not.
import { withPlainSpaces } from '../text/controls.js';
import { type Line, linesOf, skip } from '../text/lines.js';
import { dayOrderOf } from '../text/time.js';
import type { Conversation } from './conversation.js';
import { headingLabel, inlineLabel } from './labels.js';
import { isNotice } from './notices.js';
import { withPreamble } from './preamble.js';
import { countLabels, isMachine, isSpeaker, voiceOf } from './speakers.js';
import { type LineReader, turnChunks } from './turns.js';

const USER = /^(?:user|human|you|me|prompt)$/i;
const ASSISTANT =
  /^(?:(?:ai )?assistant|ai|agent|bot|model|response|chatgpt|gpt(?:-?\d[\w.-]*)?|claude(?: code| ai)?|gemini|bard|(?:github |microsoft )?copilot|cursor|codex|cline|cascade|grok|deepseek|perplexity|le chat)$/i;
/** A role on a line of its own, as in `## 🧑 User`, `_**Agent (gpt-5)**_` and `You said:`. */
const ALONE =
  /^(?<marks>[^\p{L}\p{N}]{0,16})(?<name>\p{L}[\p{L}\d ._-]{0,24}?)(?<said> said| asked)?[*_]{0,3}(?: ?[([](?<when>.{0,80})[)\]])?(?: - sidechain)?(?<end>[*_:\] ]{0,6})$/u;
const TERMINAL_ROLES = new Map<string, Role>([
  ['>', 'user'],
  ['❯', 'user'],
  ['⏺', 'assistant'],
  ['●', 'assistant'],
  ['⎿', 'machine'],
]);
const ACTION_ITEM = /^(?:[@[(]|(?!I |We |You |It |That |This )(?:\p{L}+ ){1,2}(?:will|to|should|must) )/u;
const LONGEST_ROLE_LINE = 140;
const LINES_SEARCHED = 20_000;

type Role = 'user' | 'assistant' | 'machine';
interface RoleLabel {
  role: Role;
  name: string;
  rest: string;
  when?: string;
  /** How it is written. An export writes each role one way, so a lookalike in a message is text. */
  form: string;
}
type RoleStyle = (text: string) => RoleLabel | undefined;

function roleOf(name: string): Role | undefined {
  if (isMachine(name)) return 'machine';
  const plain = name.replace(/ ?\(.*\)$| said$/, '');
  if (USER.test(plain)) return 'user';
  return ASSISTANT.test(plain) && plain !== 'Ai' ? 'assistant' : undefined;
}

const namedRole: RoleStyle = (text) => {
  const alone = text.length > LONGEST_ROLE_LINE ? undefined : ALONE.exec(withPlainSpaces(text))?.groups;
  const isAlone = alone?.name && roleOf(alone.name) && !/^[-*•|] |^["'`/]/.test(text);
  const label = isAlone
    ? { name: alone.name ?? '', rest: '', when: alone.when }
    : (inlineLabel(text.replace(/^\p{Extended_Pictographic}\S{0,8} /u, '')) ?? headingLabel(text));
  const role = label && roleOf(label.name);
  if (!label || !role) return undefined;
  const hasColon = !isAlone || alone.end?.includes(':');
  const marks = /^[#*_>-]{0,8}/.exec(text)?.[0] ?? '';
  return {
    ...label,
    role,
    form: [marks, hasColon, / said\b/.test(text.slice(0, text.length - label.rest.length))].join(),
  };
};

/** A coding agent's terminal marks each turn with a sign. */
const terminalRole: RoleStyle = (text) => {
  const role = /^\S\s/.test(text) ? TERMINAL_ROLES.get(text.charAt(0)) : undefined;
  const rest = text.slice(1).trimStart();
  const isToolCall = role === 'assistant' && /^[\w:-]{1,60}\(/.test(rest);
  return role && { role: isToolCall ? 'machine' : role, name: role, rest, form: '' };
};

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
    ({ name, rest, form }) => name === 'AI' && (/^[-*],/.test(form) || ACTION_ITEM.test(rest)),
  );
  if (isMinutes || !answers.some(({ name }) => voiceOf(name).role)) return undefined;
  const counts = countLabels(head, inlineLabel);
  const people = [...counts.keys()].filter((name) => isSpeaker(name, counts) && !isMachine(name));
  const [asker, next, ...others] = people;
  const isDuet = others.every((name) => (counts.get(name) ?? 0) < Math.max(2, answers.length));
  return asker && next && !roleOf(asker) && roleOf(next) === 'assistant' && isDuet ? asker : undefined;
}

function styleOf(text: string, head: Line[]): RoleStyle | undefined {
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
    if (answers.some(({ form }) => form.endsWith('true'))) return namedRole;
    const asker = askerIn(head, answers);
    if (!asker) return undefined;
    return (line) => {
      const label = inlineLabel(line);
      return label?.name === asker ? { ...label, role: 'user', form: '' } : namedRole(line);
    };
  }
  if ([questions, answers].every((turns) => turns.some(({ name }) => voiceOf(name).role))) return namedRole;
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
  return hasOthers && questions[0]?.rest ? undefined : namedRole;
}

function chatReader(style: RoleStyle): LineReader {
  const forms = new Map<Role, string>();
  let speaking: Role | undefined;
  let inDetails = false;
  let inAnswersCode = false;

  return ({ text }) => {
    const label = style(text);
    if (label && label.role !== 'machine' && !forms.has(label.role)) forms.set(label.role, label.form);
    // An answer that starts in another form is still an answer: mistaking it would put its words in a person's mouth.
    const isLookalike =
      label?.role === 'user'
        ? label.form !== forms.get('user') || (inAnswersCode && label.rest !== '')
        : false;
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
    return isFolded || isNotice(text) ? 'aside' : undefined;
  };
}

/** Undefined when the text is no chat with an assistant. */
export function readAssistantChat(text: string, head: Line[]): Conversation | undefined {
  const style = styleOf(text, head);
  const first = style ? head.findIndex((line) => style(line.text)) : -1;
  if (!style || first === -1) return undefined;
  const order = dayOrderOf(text);
  const margins: string[] = [];
  const chunks = turnChunks(skip(linesOf(text), first), chatReader(style), margins, order);
  return withPreamble(head.slice(0, first), { kind: 'transcript', chunks, margins }, order);
}
