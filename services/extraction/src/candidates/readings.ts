import { MemoryType } from '#contracts';
import { type Chances, chanceOf, classify, likeliest } from '../classifier/classifier.js';
import { CUES } from '../classifier/cues.js';

import type { Statement } from './statements.js';

/** What the classifier makes of a statement, in the light of where it stands. */
export interface Reading {
  statement: Statement;
  chances: Chances;
  type: MemoryType;
  /** The chance that it is worth remembering at all. */
  confidence: number;
}

const HEADINGS: [RegExp, MemoryType][] = [
  [/decisions?\b|agreed/i, 'decision'],
  [/actions?\b|next steps|to-? ?dos?\b|follow-?ups?\b/i, 'commitment'],
  [/questions/i, 'question'],
  [/lessons|learnings|takeaways/i, 'lesson'],
  [/stakeholders|contacts/i, 'stakeholder'],
  [/preferences/i, 'preference'],
];
/** Said to an assistant, these outlast the conversation. */
const LASTING_WISH =
  /^(?:please )?(?:(?:always|never)\b(?! mind)|(?:don't|do not) (?:ever|use)\b)|\b(?:from now on|going forward|in (?:the )?future|call me (?!back|later|at|on|when))/i;
const LIST_ITEM = /^(?:[-*+•]|\d+[.)])\s/;

interface Hint {
  type: MemoryType;
  odds: number;
}

function hintIn({ heading, chunk, text, evidence }: Statement): Hint | undefined {
  if (chunk.role === 'user' && LASTING_WISH.test(text) && !/\bwe\b/i.test(text))
    return { type: 'preference', odds: 50 };
  const type = HEADINGS.find(([words]) => words.test(heading ?? ''))?.[1];
  return type && { type, odds: LIST_ITEM.test(evidence[0]?.quote ?? '') ? 2_000 : 20 };
}

function favouring(hint: Hint | undefined, chances: Chances): Chances {
  if (!hint) return chances;
  const { type, odds } = hint;
  const total = 1 + chances[type] * (odds - 1);
  const scaled = Object.entries(chances).map(([label, chance]) => [
    label,
    (chance * (label === type ? odds : 1)) / total,
  ]);
  return Object.fromEntries(scaled) as Chances;
}

/** Said to an assistant, "Book the flight" and "I wonder why" are requests, not commitments or open questions. */
function possibleTypes({ text, chunk, language }: Statement): MemoryType[] {
  if (chunk.role !== 'user') return MemoryType.options;
  const isOrder =
    language === 'en' && !CUES.promising.test(text) && !/^(?:I|We)\b|\b(?:must|should|due)\b/.test(text);
  return MemoryType.options.filter(
    (type) => type !== 'question' && !(isOrder && type === 'commitment' && !/\b(?:is|are)\b/.test(text)),
  );
}

export function read(statement: Statement, vector?: Float32Array): Reading {
  const chances = favouring(hintIn(statement), classify(statement.text, vector));
  const types = possibleTypes(statement);
  return { statement, chances, type: likeliest(chances, types), confidence: chanceOf(chances, types) };
}
