import { normalise } from '#text';
import type { Chunk } from '../formats/conversation.js';

/** Below these lengths a text says little by itself: "Yes, do that" answers whatever came before it. */
const SELF_CONTAINED = { turn: 60, paragraph: 24 };
const CHUNKS_ANSWERED = 2;

/** Returns a function that gives each chunk of one source, in order, the hash by which it is known again. */
export function fingerprinter(hash: (...parts: unknown[]) => string): (chunk: Chunk) => string {
  let before: string[] = [];
  const occurrences = new Map<string, number>();

  return ({ speaker, role, text }) => {
    const who = normalise(speaker ?? role ?? '');
    const words = normalise(text);
    const said = hash(who, words);
    const standsAlone = words.length >= SELF_CONTAINED[who ? 'turn' : 'paragraph'];
    const identity = standsAlone ? said : hash(said, before);
    before = [...before, said].slice(-CHUNKS_ANSWERED);

    // Saying a thing again is a new turn. This also keeps one known line, repeated, from slipping under the limit.
    const repeats = occurrences.get(identity) ?? 0;
    occurrences.set(identity, repeats + 1);
    return repeats === 0 ? identity : hash(identity, repeats);
  };
}
