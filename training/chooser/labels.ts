import { MemoryType } from '#contracts';
import type { Statement } from '../../services/extraction/src/choosing/statements.js';
import type { Mark, MarkedSource } from './marked-sources.js';

export interface Label {
  /** Its index among the types, if the statement is worth keeping. */
  type?: number;
  /** Its first and last marked word. */
  edges: [first: number, last: number];
  /** The statement itself if it stands alone. */
  support?: Statement;
}

type MarkedWords = { mark: Mark; index: number }[];

/** A mark that runs on into the next sentence by fewer words does not mark that one. */
const LEAST_WORDS_OF_A_TAIL = 4;

function markedWordsOf(
  { chunks, marks }: MarkedSource,
  statements: Statement[],
): Map<Statement, MarkedWords> {
  const read = chunks.map(() => 0);
  return new Map(
    statements.map((statement) => {
      const words = statement.evidence.flatMap(({ quote, turn = 0 }) => {
        const offset = chunks[turn]?.text.indexOf(quote, read[turn]) ?? 0;
        read[turn] = offset + quote.length;
        return [...quote.matchAll(/\S+/g)].map(({ 0: word, index }) =>
          marks.find(
            (mark) =>
              mark.turn === turn && mark.start < offset + index + word.length && offset + index < mark.end,
          ),
        );
      });
      return [statement, words.flatMap((mark, index) => (mark ? { mark, index } : []))];
    }),
  );
}

/** What the marks say of each statement that they touch. */
export function labelsOf(source: MarkedSource, statements: Statement[]): Map<Statement, Label> {
  const marked = [...markedWordsOf(source, statements)].filter(([, words]) => words.length > 0);
  const holderOf = (wanted: (mark: Mark) => boolean): Statement | undefined =>
    marked.find(([, words]) => words.some(({ mark }) => wanted(mark)))?.[0];

  return new Map(
    marked.map(([statement, words]): [Statement, Label] => {
      const kept = words.filter(({ mark }) => mark.type);
      const { mark } = kept[0] ?? {};
      const counted = mark ? kept : words;
      const edges: Label['edges'] = [counted[0]?.index ?? 0, counted.at(-1)?.index ?? 0];
      const opener = holderOf((other) => other === mark);
      if (!mark?.type || (opener !== statement && kept.length < LEAST_WORDS_OF_A_TAIL))
        return [statement, { edges }];
      const support = mark.leansOn ? holderOf(({ label }) => label === mark.leansOn) : opener;
      return [statement, { type: MemoryType.options.indexOf(mark.type), edges, support }];
    }),
  );
}
