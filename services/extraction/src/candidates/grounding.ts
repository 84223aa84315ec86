import type { Evidence } from '#contracts';
import { type Chunk, evidenceOf } from './candidate.js';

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

/** Finds a model's quote in the new turns, and gives the source's own characters, speaker and turn for it. */
export function grounder(chunks: Chunk[]): (quote: string, turn: number) => Evidence | undefined {
  const turns = chunks.filter(({ is_new }) => is_new).map((chunk) => ({ chunk, ...fold(chunk.text) }));
  return (quote, turn) => {
    const wanted = fold(quote).folded.replace(/^'+|[.'…]+$/g, '');
    if (wanted.length < SHORTEST_QUOTE || wanted.length > LONGEST_QUOTE) return undefined;
    const holders = turns.filter(({ folded }) => folded.includes(wanted));
    const holder = holders.find(({ chunk }) => chunk.turn === turn) ?? holders[0];
    if (!holder) return undefined;
    const { chunk, folded, places } = holder;
    if (chunk.text.includes(quote.trim())) return evidenceOf(chunk, quote.trim());
    const start = folded.indexOf(wanted);
    return evidenceOf(chunk, chunk.text.slice(places[start], (places[start + wanted.length - 1] ?? 0) + 1));
  };
}
