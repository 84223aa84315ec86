import { languageOf } from '../language/language.js';
import { wordsOf } from '../language/words.js';
import { CUES, TRANSLATED_CUES } from './cues.js';

export type Features = [name: string, value: number][];

// The scales set how far fitting may lean on each kind of feature.
const MEANING_SCALE = 4;
const WORD_SCALE = 0.45;
const CUE_SCALE = 1.1;
const WORDS_READ = 40;
const USUAL_WORDS = 12;

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu;

/** With no vector, the features are those of the wording alone. */
export function featuresOf(text: string, vector: Float32Array = new Float32Array()): Features {
  const words = wordsOf(text.replace(UNSPACED, ' $& '))
    .slice(0, WORDS_READ)
    .map((word) => (/^\d/.test(word) ? '0' : word));
  const phrases = new Set(words.flatMap((word, index) => [word, `${words[index - 1] ?? '^'} ${word}`]));
  const features: Features = [['bias', 1]];
  // A long sentence must not seem surer merely because it has more words.
  const wordValue = WORD_SCALE * Math.min(1, Math.sqrt(USUAL_WORDS / words.length));
  for (const phrase of phrases) features.push([`word:${phrase}`, wordValue]);
  const isEnglish = languageOf(text) === 'en';
  const cues = [...Object.entries(CUES), ...Object.entries(isEnglish ? {} : TRANSLATED_CUES)];
  for (const [name, cue] of cues) if (cue.test(text)) features.push([`cue:${name}`, CUE_SCALE]);
  const meaningScale = isEnglish ? MEANING_SCALE : MEANING_SCALE / 2;
  vector.forEach((value, index) => features.push([`meaning:${index}`, value * meaningScale]));
  return features;
}
