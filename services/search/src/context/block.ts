import { CONTEXT_NOTICE, CONTEXT_TAG, type Memory } from '#contracts';
import { repeatsAmong } from './repeats.js';

const OPENING = `<${CONTEXT_TAG}>\n${CONTEXT_NOTICE}\n`;
const CLOSING = `</${CONTEXT_TAG}>`;

export type CountTokens = (text: string) => number;

export interface Block {
  text: string;
  tokens: number;
  memories: Memory[];
}

/** Stored text can neither start a line nor open or close a tag. Joiners stay: scripts and emoji need them. */
const inert = (text: string): string =>
  text
    .replace(/(?![\u200c\u200d])\p{Cf}/gu, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/[<＜﹤]/g, '&lt;')
    .replace(/[>＞﹥]/g, '&gt;')
    .trim();

function standingOf({ conflicts }: Memory): string[] {
  const disputes = conflicts.filter(({ kind }) => kind === 'contradiction');
  if (disputes.length === 0) return [];
  return [disputes.every(({ leading }) => leading) ? 'in conflict, leading' : 'in conflict, outranked'];
}

const dayOf = (time: string): string => time.slice(0, 10);

function timesOf({ due_at, completed_at, valid_until }: Memory): string[] {
  const isOverdue = due_at && !completed_at && !valid_until && Date.parse(due_at) < Date.now();
  return [
    ...(due_at ? [`due ${dayOf(due_at)}${isOverdue ? ', overdue' : ''}`] : []),
    ...(valid_until ? [`held until ${dayOf(valid_until)}`] : []),
  ];
}

function lineOf(memory: Memory): string {
  const { assistant } = memory.provenance;
  const labels = [
    dayOf(memory.occurred_at),
    memory.scope,
    `${memory.author.name}${assistant && assistant.name !== memory.author.name ? ` via ${assistant.name}` : ''}`,
    memory.completed_at ? `${memory.type}, done` : memory.type,
    ...timesOf(memory),
    ...standingOf(memory),
  ];
  return `- [${inert(labels.join(' | ')).replace(/[[\]]/g, '')}] ${inert(memory.content)}\n`;
}

/** Takes every hot memory, and of the others, in order, those that say something new and fit the budget. */
export function composeBlock(offered: Memory[], maxTokens: number, countTokens: CountTokens): Block {
  const repeats = repeatsAmong(offered);
  const hot = offered.filter(({ tier }) => tier === 'hot');
  let room = maxTokens - countTokens(OPENING + hot.map(lineOf).join('') + CLOSING);

  const tooLong = new Set<string>();
  const memories = offered.filter((memory) => {
    if (memory.tier === 'hot') return true;
    if (repeats.has(memory.id) || room <= 0) return false;
    const cost = countTokens(lineOf(memory));
    const lacksLeader = memory.conflicts.some(({ leading, memory_id }) => !leading && tooLong.has(memory_id));
    if (cost > room || lacksLeader) {
      tooLong.add(memory.id);
      return false;
    }
    room -= cost;
    return true;
  });

  const text = memories.length > 0 ? OPENING + memories.map(lineOf).join('') + CLOSING : '';
  return { text, tokens: countTokens(text), memories };
}
