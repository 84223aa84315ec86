// The lines by which a chat with an assistant says whose turn it is.
import { withPlainSpaces } from '../text/controls.js';
import { headingLabel, inlineLabel } from './labels.js';
import { isMachine } from './speakers.js';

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
const LONGEST_ROLE_LINE = 140;

export type Role = 'user' | 'assistant' | 'machine';
export interface RoleLabel {
  role: Role;
  name: string;
  rest: string;
  when?: string;
  /** A heading, bold type or "said". Where an export marks its turns so, a plain `User:` is part of a message. */
  isMarked?: boolean;
  isListed?: boolean;
  hasSaid?: boolean;
}
export type RoleStyle = (text: string) => RoleLabel | undefined;

export function roleOf(name: string): Role | undefined {
  if (isMachine(name)) return 'machine';
  const plain = name.replace(/ ?\(.*\)$| said$/, '');
  if (USER.test(plain)) return 'user';
  return ASSISTANT.test(plain) && plain !== 'Ai' ? 'assistant' : undefined;
}

export const namedRole: RoleStyle = (text) => {
  const alone = text.length > LONGEST_ROLE_LINE ? undefined : ALONE.exec(withPlainSpaces(text))?.groups;
  const isAlone = alone?.name && roleOf(alone.name) && !/^[-*•|] |^["'`/]/.test(text);
  const label = isAlone
    ? { name: alone.name ?? '', rest: '', when: alone.when }
    : (inlineLabel(text.replace(/^\p{Extended_Pictographic}\S{0,8} /u, '')) ?? headingLabel(text));
  const role = label && roleOf(label.name);
  if (!label || !role || ('isBold' in label && /^\p{Ll}/u.test(label.rest))) return undefined;
  const hasSaid = / said\b/.test(text.slice(0, text.length - label.rest.length));
  const isListed = /^[-*•] /.test(text);
  return {
    ...label,
    role,
    hasSaid,
    isListed,
    isMarked: hasSaid || (!isListed && /^[^\p{L}\d>]/u.test(text)),
  };
};

/** Aider's history has the user's lines as headings, its own output as quotes, and the model's answer as it is. */
export const aiderRole: RoleStyle = (text) => {
  const [, marks, rest = text] = /^(####|>|# aider chat started at)(?: (.*))?$/s.exec(text) ?? [];
  if (marks === '####')
    return {
      role: rest.startsWith('/') && !/^\/(?:ask|code|architect) /.test(rest) ? 'machine' : 'user',
      name: 'user',
      rest: rest === text ? '' : rest,
    };
  if (marks) return { role: 'machine', name: 'tool', rest, when: marks === '>' ? undefined : rest };
  return { role: 'assistant', name: 'assistant', rest };
};

/** A coding agent's terminal marks each turn with a sign. */
export const terminalRole: RoleStyle = (text) => {
  const role = /^\S\s/.test(text) ? TERMINAL_ROLES.get(text.charAt(0)) : undefined;
  const rest = text.slice(1).trimStart();
  const isToolCall = role === 'assistant' && /^[\w:-]{1,60}\(/.test(rest);
  return role && { role: isToolCall ? 'machine' : role, name: role, rest };
};
