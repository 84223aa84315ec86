import type { Memory } from '#contracts';
import { termsOf } from '#text';

const LEAST_OVERLAP = 0.75;

/** Numbers, and small words that turn a sentence round although search ignores them. */
const DECISIVE =
  /\d+|n['’]t\b|\b(?:no|not|cannot|never|before|after|over|under|off|up|down|against|if|or|was|were|might)\b|[不没沒]/g;

interface Gist {
  memory: Memory;
  terms: string[];
  vocabulary: Set<string>;
  decisive: string;
}

function gistOf(memory: Memory): Gist {
  const terms = termsOf(memory.content);
  return {
    memory,
    terms,
    vocabulary: new Set(terms),
    decisive: [memory.completed_at === null, memory.content.toLowerCase().match(DECISIVE)].join(),
  };
}

const capitalisedIn = ({ memory }: Gist): string[] =>
  termsOf(memory.content.match(/\p{Lu}\p{L}*/gu)?.join(' ') ?? '');

/** Whether `one` has hardly fewer words than `other` and none of its own, with names in the same order. */
function addsNothingTo(one: Gist, other: Gist): boolean {
  if (one.decisive !== other.decisive || one.terms.length === 0) return false;
  if (one.vocabulary.size < LEAST_OVERLAP * other.vocabulary.size) return false;
  if (!one.terms.every((term) => other.vocabulary.has(term))) return false;
  const names = new Set([one, other].flatMap(capitalisedIn));
  const namesIn = ({ terms }: Gist) => terms.filter((term) => names.has(term)).join();
  return namesIn(one) === namesIn(other);
}

/** The ids of those memories that only repeat another of the list. Of two equals, the later is the repeat. */
export function repeatsAmong(memories: Memory[]): Set<string> {
  const gists = memories.map(gistOf);
  const repeats = new Set<string>();
  for (const gist of gists.toReversed()) {
    const { id, conflicts, tier } = gist.memory;
    if (tier === 'hot' || conflicts.some(({ kind }) => kind === 'contradiction')) continue;
    const isTwinOf = (other: Gist) =>
      conflicts.some(({ memory_id, leading }) => memory_id === other.memory.id && !leading);
    const others = gists.filter((other) => other !== gist && !repeats.has(other.memory.id));
    if (others.some((other) => isTwinOf(other) || addsNothingTo(gist, other))) repeats.add(id);
  }
  return repeats;
}
