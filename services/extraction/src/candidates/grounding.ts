import type { Chunk } from './candidate.js';

const SHORTEST_QUOTE = 4;
const LONGEST_QUOTE = 2_000;

/** Models tidy spacing, case and quotation marks as they copy. Folding keeps the place of each character. */
function fold(text: string): { folded: string; places: number[] } {
  let folded = '';
  const places: number[] = [];
  for (let place = 0; place < text.length; place++) {
    const character = text.charAt(place);
    if (/\s/.test(character)) continue;
    folded += /['‘’"“”]/.test(character) ? "'" : character.toLowerCase().charAt(0);
    places.push(place);
  }
  return { folded, places };
}

/** Words of the source, in its own characters, and the chunk that has them. */
export interface Citation {
  chunk: Chunk;
  quote: string;
}

/** What a model says that a turn holds. */
interface Claim {
  quote: string;
  turn: number;
}

const isPersonsNews = ({ is_new, role }: Chunk): boolean => is_new && role !== 'assistant';

const bare = (folded: string): string => folded.replace(/^'+|[.!'…。]+$/g, '');

/** Models miscount turns, so a quote is also looked for in the others, a person's new ones first. */
function finder(chunks: Chunk[]): (claim: Claim) => Citation | undefined {
  const turns = chunks.map((chunk) => ({ chunk, ...fold(chunk.text) }));
  return ({ quote, turn }) => {
    const wanted = bare(fold(quote).folded);
    if (wanted === '' || wanted.length > LONGEST_QUOTE) return undefined;
    // A few letters are found anywhere, so they count only as a whole turn, such as "Yes."
    const holders = turns.filter(({ folded }) =>
      wanted.length < SHORTEST_QUOTE ? bare(folded) === wanted : folded.includes(wanted),
    );
    const holder =
      holders.findLast(({ chunk }) => chunk.turn === turn) ??
      holders.find(({ chunk }) => isPersonsNews(chunk)) ??
      holders[0];
    if (!holder) return undefined;
    const { chunk, folded, places } = holder;
    if (chunk.text.includes(quote.trim())) return { chunk, quote: quote.trim() };
    const start = folded.indexOf(wanted);
    return { chunk, quote: chunk.text.slice(places[start], (places[start + wanted.length - 1] ?? 0) + 1) };
  };
}

/**
 * Finds a candidate's quotes, and gives them in the source's order. It gives nothing unless all are there and the
 * last is a person's new turn: an assistant's words count only once a person has answered them.
 */
export function grounder(chunks: Chunk[]): (claims: Claim[]) => Citation[] | undefined {
  const find = finder(chunks);
  return (claims) => {
    const found = claims.map(find);
    if (!found.every((citation) => citation !== undefined)) return undefined;
    const citations = found
      .filter(
        (one, at) => at === found.findIndex(({ chunk, quote }) => chunk === one.chunk && quote === one.quote),
      )
      .sort((one, other) => chunks.indexOf(one.chunk) - chunks.indexOf(other.chunk));
    const last = citations.at(-1);
    return last && isPersonsNews(last.chunk) ? citations : undefined;
  };
}
