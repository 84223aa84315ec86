import type { Evidence } from '#contracts';
import { type Chunk, evidenceOf, type SourceText } from '../candidates/candidate.js';
import { hesitates } from '../language/filler.js';
import { type Language, languageOf } from '../language/language.js';
import { sentencesOf } from '../language/sentences.js';

/** One sentence of a source, which may run across captions or round an interjection. */
export interface Statement {
  /** As they were said or written. */
  words: string[];
  evidence: Evidence[];
  chunk: Chunk;
  /** Among all the statements of its source. */
  position: number;
  startsLine: boolean;
  language: Language;
  /** From speech that was taken down word for word, hesitations included. */
  isHalting: boolean;
}

type Unplaced = Omit<Statement, 'position'>;

const CODE_BLOCK = /^[ \t]*```[^]*?(?:^[ \t]*```|(?![^]))/m;
const FINISHED = /[.!?。！？…]["'”’)\]]?$/;
const INTERJECTION_LENGTH = 25;
const LONGEST_JOINED = 300;

export const textOf = ({ words }: Pick<Statement, 'words'>): string => words.join(' ');
export const isAssistants = ({ chunk }: Statement): boolean => chunk.role === 'assistant';

/** Captions and overlapping speech cut a sentence anywhere, and its next part does not start like a new one. */
function continues(open: Statement, next: Unplaced): boolean {
  const said = textOf(open);
  if (open.chunk.speaker !== next.chunk.speaker || open.chunk.is_new !== next.chunk.is_new) return false;
  if (FINISHED.test(said) || said.length + textOf(next).length > LONGEST_JOINED) return false;
  return (
    /^(?!i\b)[\p{Ll}\d$€£]/u.test(textOf(next)) ||
    /(?:,|\b(?:the|an?|to|of|and|by|on|for|with|that|is|in|at))$/.test(said)
  );
}

function* statementsIn(chunk: Chunk): Generator<Unplaced> {
  const language = languageOf(chunk.text);
  const isHalting = language === 'en' && hesitates(chunk.text);
  for (const prose of chunk.text.split(CODE_BLOCK)) {
    let end = 0;
    for (const sentence of sentencesOf(prose, isHalting ? LONGEST_JOINED : undefined)) {
      const start = prose.indexOf(sentence, end);
      const startsLine = end === 0 || prose.slice(end, start).includes('\n');
      end = start + sentence.length;
      const evidence = [evidenceOf(chunk, sentence)];
      yield { words: sentence.split(/\s+/), evidence, chunk, startsLine, language, isHalting };
    }
  }
}

/** Every sentence outside blocks of code, in order. */
export function statementsOf({ kind, chunks }: Pick<SourceText, 'kind' | 'chunks'>): Statement[] {
  const statements: Statement[] = [];
  let open: Statement | undefined;
  for (const chunk of chunks) {
    let last: Statement | undefined;
    for (const statement of statementsIn(chunk)) {
      if (!last && kind === 'transcript' && open && continues(open, statement)) {
        open.words.push(...statement.words);
        open.evidence.push(...statement.evidence);
        last = open;
      } else {
        last = { ...statement, position: statements.length };
        statements.push(last);
      }
    }
    if (chunk.text.length > INTERJECTION_LENGTH || chunk.speaker === open?.chunk.speaker || !open)
      open = last;
  }
  return statements;
}
