import type { Evidence } from '#contracts';
import { hesitates, withoutFiller, withoutMarkup } from '../language/filler.js';
import { type Language, languageOf } from '../language/language.js';
import { sentencesOf } from '../language/sentences.js';
import { type Chunk, evidenceOf, type SourceText } from './candidate.js';

/** One sentence of a source, which may run across captions or round an interjection. */
export interface Statement {
  /** Without filler or markup. */
  text: string;
  evidence: Evidence[];
  chunk: Chunk;
  language: Language;
  /** From speech that was taken down word for word, hesitations included. */
  isHalting: boolean;
  /** The heading that it stands under in a document. */
  heading: string | null;
  previous: Statement | null;
  /** The first thing that somebody else says next. */
  reply: Statement | null;
}

const CODE_BLOCK = /^[ \t]*```[^]*?(?:^[ \t]*```|(?![^]))/m;
const HEADING =
  /^(?:#{1,6} .*|\*\*[^*]{1,60}\*\*:?|[^.!?]{1,40}:|(?:key )?(?:decisions|action items|next steps|open questions|lessons learned))$/i;
const FINISHED = /[.!?。！？…]["'”’)\]]?$/;
const INTERJECTION_LENGTH = 25;
const LONGEST_JOINED = 300;

/** Captions and overlapping speech cut a sentence anywhere, and its next part does not start like a new one. */
function continues(open: Statement, chunk: Chunk, sentence: string): boolean {
  const said = open.evidence.map(({ quote }) => quote).join(' ');
  if (open.chunk.speaker !== chunk.speaker || open.chunk.is_new !== chunk.is_new) return false;
  if (FINISHED.test(said) || said.length + sentence.length > LONGEST_JOINED) return false;
  return (
    /^(?!i\b)[\p{Ll}\d$€£]/u.test(sentence) ||
    /(?:,|\b(?:the|an?|to|of|and|by|on|for|with|that|is|in|at))$/.test(said)
  );
}

/** Every sentence that people said or wrote, in order. An assistant's words are not theirs to be reminded of. */
export function statementsOf(source: SourceText): Statement[] {
  const statements: Statement[] = [];
  let heading: string | null = null;
  let open: Statement | undefined;

  for (const chunk of source.chunks) {
    if (chunk.role === 'assistant') continue;
    const language = languageOf(chunk.text);
    const isHalting = language === 'en' && hesitates(chunk.text);
    const longest = isHalting ? LONGEST_JOINED : undefined;
    const sentences = chunk.text.split(CODE_BLOCK).flatMap((prose) => sentencesOf(prose, longest));
    let last: Statement | undefined;
    for (const [index, sentence] of sentences.entries()) {
      if (source.kind !== 'session' && HEADING.test(sentence)) {
        heading = withoutMarkup(sentence).replace(/:$/, '');
      } else if (index === 0 && source.kind === 'transcript' && open && continues(open, chunk, sentence)) {
        open.evidence.push(evidenceOf(chunk, sentence));
        last = open;
      } else {
        const previous = statements.at(-1) ?? null;
        last = {
          text: '',
          evidence: [evidenceOf(chunk, sentence)],
          chunk,
          language,
          isHalting,
          heading,
          previous,
          reply: null,
        };
        statements.push(last);
      }
    }
    if (chunk.text.length > INTERJECTION_LENGTH || chunk.speaker === open?.chunk.speaker || !open)
      open = last;
  }

  let next: Statement | undefined;
  for (const statement of statements.toReversed()) {
    const said = withoutMarkup(statement.evidence.map(({ quote }) => quote).join(' '));
    statement.text = statement.language === 'en' ? withoutFiller(said, statement.isHalting) : said;
    if (next) statement.reply = next.chunk.speaker === statement.chunk.speaker ? next.reply : next;
    next = statement;
  }
  return statements;
}
