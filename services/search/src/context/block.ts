import { CONTEXT_NOTICE, CONTEXT_TAG, type Memory } from '#contracts';
import type { Found } from '../ranking/order.js';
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

function labelOf(memory: Memory): string {
  const { assistant } = memory.provenance;
  const labels = [
    dayOf(memory.occurred_at),
    memory.scope,
    `${memory.author.name}${assistant && assistant.name !== memory.author.name ? ` via ${assistant.name}` : ''}`,
    memory.completed_at ? `${memory.type}, done` : memory.type,
    ...timesOf(memory),
    ...standingOf(memory),
  ];
  return `- [${inert(labels.join(' | ')).replace(/[[\]]/g, '')}]`;
}

/** No token spans the start of either part, so their counts add up. */
const partsOfLine = (memory: Memory) => [labelOf(memory), ` ${inert(memory.content)}\n`] as const;

/** On the dear side, for English. */
const ESTIMATE = { tokensOfLabel: 30, charactersInToken: 3.5 };

/** About how many of the matches will fit beside the hot memories. */
export function placesInBlock(hot: Found[], matches: Found[], maxTokens: number): number {
  const costOf = ({ row }: Found) => ESTIMATE.tokensOfLabel + row.content.length / ESTIMATE.charactersInToken;
  let room = hot.reduce((left, one) => left - costOf(one), maxTokens - ESTIMATE.tokensOfLabel);
  return matches.filter((one) => (room -= costOf(one)) >= 0).length;
}

/** Takes every hot memory, and of the others, in order, those that say something new and fit the budget. */
export function composeBlock(offered: Memory[], maxTokens: number, countTokens: CountTokens): Block {
  // Counting is most of the work, and many lines have the same label.
  const counts = new Map<string, number>();
  const count = (part: string) => {
    const tokens = counts.get(part) ?? countTokens(part);
    counts.set(part, tokens);
    return tokens;
  };
  const costOf = (parts: readonly string[]) => parts.reduce((sum, part) => sum + count(part), 0);

  const repeats = repeatsAmong(offered);
  const hot = offered.filter(({ tier }) => tier === 'hot');
  let room = maxTokens - costOf([OPENING, ...hot.flatMap(partsOfLine), CLOSING]);
  const fits = ([label, content]: readonly [string, string]) =>
    count(label) < room && costOf([label, content]) <= room;

  const tooLong = new Set<string>();
  const lines: string[] = [];
  const memories = offered.filter((memory) => {
    const isHot = memory.tier === 'hot';
    if (!isHot && (repeats.has(memory.id) || room <= 0)) return false;
    const parts = partsOfLine(memory);
    const lacksLeader = memory.conflicts.some(({ leading, memory_id }) => !leading && tooLong.has(memory_id));
    if (!isHot && (lacksLeader || !fits(parts))) {
      tooLong.add(memory.id);
      return false;
    }
    if (!isHot) room -= costOf(parts);
    lines.push(...parts);
    return true;
  });

  if (memories.length === 0) return { text: '', tokens: 0, memories };
  return { text: OPENING + lines.join('') + CLOSING, tokens: maxTokens - room, memories };
}
