import { MemoryType } from '#contracts';
import { termsOf } from '#text';
import { chanceOf, classify, likeliest } from '../classifier/classifier.js';
import { withoutMarkup } from '../language/filler.js';
import { sentencesOf } from '../language/sentences.js';
import { type Models, zip } from '../models.js';

export const LONGEST_SUMMARY = 200;

const CHARACTERS_CLASSIFIED = 500;
/** Below this share of the chances among the types, none stands out. */
const LEAST_CERTAINTY = 0.3;
const OPENING_BONUS = 1.3;

/** Null for a note whose type cannot be decided. */
export async function classifyNotes(texts: string[], models: Models): Promise<(MemoryType | null)[]> {
  if (texts.length === 0) return [];
  const openings = texts.map((text) => withoutMarkup(text.slice(0, CHARACTERS_CLASSIFIED).toWellFormed()));
  return zip(openings, await models.embed(openings, 'interactive')).map(([text, vector]) => {
    const chances = classify(text, vector);
    const type = likeliest(chances, MemoryType.options);
    const certainty = chances[type] / chanceOf(chances, MemoryType.options);
    return certainty >= LEAST_CERTAINTY && termsOf(text).length > 1 ? type : null;
  });
}

export function shortened(text: string): string {
  if (text.length <= LONGEST_SUMMARY) return text;
  const head = text.slice(0, LONGEST_SUMMARY - 1);
  const space = head.lastIndexOf(' ');
  return `${space > LONGEST_SUMMARY / 2 ? head.slice(0, space) : head.replace(/[\ud800-\udbff]$/, '')}…`;
}

/** The note's own sentence that says most about the rest and is most worth keeping. Null for a short note. */
export function summarise(text: string): string | null {
  if (text.length <= LONGEST_SUMMARY) return null;
  const sentences = [...new Set(sentencesOf(text).map(withoutMarkup))].map((sentence) => ({
    sentence,
    terms: new Set(termsOf(sentence)),
  }));
  const counts = new Map<string, number>();
  for (const { terms } of sentences) for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);

  const scored = sentences.map(({ sentence, terms }, index) => {
    const coverage = [...terms].reduce((sum, term) => sum + Math.sqrt(counts.get(term) ?? 0), 0);
    const worth = chanceOf(classify(sentence), MemoryType.options);
    return { sentence, score: Math.sqrt(coverage) * worth * (index === 0 ? OPENING_BONUS : 1) };
  });
  const best = scored.sort((one, other) => other.score - one.score)[0];
  return best?.sentence ? shortened(best.sentence) : null;
}
