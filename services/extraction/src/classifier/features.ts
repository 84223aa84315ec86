import { wordsOf } from '../language/words.js';
import { CUES } from './cues.js';

export type Features = [name: string, value: number][];

// The scales set how far fitting may lean on each kind of feature.
const MEANING_SCALE = 4;
const WORD_SCALE = 0.45;
const CUE_SCALE = 1.1;
const WORDS_READ = 40;

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu;

/** With no vector, the features are those of the wording alone. */
export function featuresOf(text: string, vector: Float32Array = new Float32Array()): Features {
  const words = wordsOf(text.replace(UNSPACED, ' $& '))
    .slice(0, WORDS_READ)
    .map((word) => (/^\d/.test(word) ? '0' : word));
  const phrases = new Set(words.flatMap((word, index) => [word, `${words[index - 1] ?? '^'} ${word}`]));
  const features: Features = [['bias', 1]];
  for (const phrase of phrases) features.push([`word:${phrase}`, WORD_SCALE]);
  for (const [name, cue] of Object.entries(CUES))
    if (cue.test(text)) features.push([`cue:${name}`, CUE_SCALE]);
  vector.forEach((value, index) => features.push([`meaning:${index}`, value * MEANING_SCALE]));
  return features;
}
