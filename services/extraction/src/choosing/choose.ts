import type { MemoryType, SentenceMarks } from '#contracts';
import { type Models, zip } from '../models.js';
import { excerptOf } from './excerpt.js';
import { asListed, listedTypes } from './headings.js';
import { readingsOf } from './passages.js';
import { isAssistants, type Statement } from './statements.js';

export interface Excerpt {
  statement: Statement;
  text: string;
}

/** Words of one speaker that are worth remembering. */
export interface Choice {
  excerpts: [Excerpt, ...Excerpt[]];
  /** The earlier words that they need, or the person's words that confirm an assistant's. */
  support?: Excerpt;
  type: MemoryType;
  confidence: number;
}

/** Few enough for a call to end well within its deadline on a busy machine. */
const PASSAGES_PER_CALL = 24;
const LONGEST_JOINED = 220;
const POINTS_BACK =
  /^(?:He|She|They|His|Her|Their|Those|It(?!(?:'s| is| was| has been) (?:agreed|decided|resolved)))\b/;

type Marked = [Statement, SentenceMarks];

function leastConfidence(statement: Statement, type: MemoryType): number {
  // A friendly reply is easily taken for a confirmation.
  if (isAssistants(statement)) return 0.65;
  // Halting speech seldom states a decision cleanly, and is likelier to hide one.
  if (statement.isHalting) return 0.2;
  // A decision or a task that nobody meant does more harm than a dull fact.
  return type === 'decision' || type === 'commitment' ? 0.5 : 0.4;
}

const excerptBy = ([statement, marks]: Marked): Excerpt => ({
  statement,
  text: excerptOf(statement, marks),
});

/** A sentence that opens with "he" or "they" never stands alone, whatever the model says. */
function supportOf(own: Marked, text: string, passage: Marked[]): Marked | undefined {
  const [statement, marks] = own;
  if (marks.support !== null) return passage[marks.support];
  const leansBack = !isAssistants(statement) && POINTS_BACK.test(text);
  return leansBack ? passage[passage.indexOf(own) - 1] : undefined;
}

async function* chosenAmong(statements: Statement[], models: Pick<Models, 'mark'>): AsyncGenerator<Choice> {
  const readings = readingsOf(statements).filter((reading) =>
    reading.statements.some(({ chunk }) => chunk.is_new),
  );
  const listed = listedTypes(statements);
  for (let start = 0; start < readings.length; start += PASSAGES_PER_CALL) {
    const some = readings.slice(start, start + PASSAGES_PER_CALL);
    for (const [reading, marks] of zip(some, await models.mark(some.map(({ passage }) => passage)))) {
      const marked = zip(reading.statements, marks);
      for (const own of marked) {
        const [statement] = own;
        const { keep, type } = asListed(own[1], listed.get(statement));
        if (keep < leastConfidence(statement, type) || !reading.core.includes(statement)) continue;
        const excerpt = excerptBy(own);
        const support = supportOf(own, excerpt.text, marked);
        // An assistant's words count from the moment that a person confirms them.
        const asserted = isAssistants(statement) ? support?.[0] : statement;
        if (!asserted?.chunk.is_new) continue;
        yield { excerpts: [excerpt], support: support && excerptBy(support), type, confidence: keep };
      }
    }
  }
}

/** A cause and its fix make one memory, and so does a sentence with the one that it goes on from. */
function continues({ excerpts: [{ statement, text }], support, type }: Choice, earlier: Choice): boolean {
  const length = earlier.excerpts.reduce((sum, excerpt) => sum + excerpt.text.length, text.length);
  if (earlier.excerpts[0].statement.chunk !== statement.chunk || length > LONGEST_JOINED) return false;
  if (isAssistants(statement)) return true;
  // A task is ticked off and falls due on its own.
  const isTask = type === 'commitment' || earlier.type === 'commitment';
  return !isTask && earlier.excerpts.some((excerpt) => excerpt.statement === support?.statement);
}

/** In the order of the source. */
export async function choose(statements: Statement[], models: Pick<Models, 'mark'>): Promise<Choice[]> {
  const choices: Choice[] = [];
  for await (const choice of chosenAmong(statements, models)) {
    const earlier = choices.at(-1);
    if (earlier && continues(choice, earlier)) {
      earlier.excerpts.push(...choice.excerpts);
      earlier.confidence = Math.max(earlier.confidence, choice.confidence);
    } else {
      choices.push(choice);
    }
  }
  return choices;
}
