import type { Passage } from '#contracts';
import { MAX_TOKENS } from './encoder.js';

/** From a token to the one after the last. */
export type Span = [start: number, end: number];

/** A passage as the chooser reads it, in training and in use. */
export interface ChooserInput {
  tokens: number[];
  /** 1 for an assistant's tokens. */
  segments: number[];
  sentences: { span: Span; words: Span[]; grams: number[]; mayLeanOn: boolean[] }[];
}

const GRAM_BUCKETS = 8192;
const SPEAKER_TOKENS = 2;
/** A passage that is too long loses the ends of its longest words, such as hashes and addresses. */
const TOKENS_PER_WORD = [60, 8, 3];

/** The encoder knows few letters outside the Latin script, so those are also read singly and in pairs. */
function gramsOf(words: string[]): number[] {
  const runs = words.join(' ').match(/[^\P{L}\p{sc=Latin}]+/gu) ?? [];
  return runs.flatMap((run) => {
    const letters = Array.from(run.toLowerCase(), (letter) => letter.codePointAt(0) ?? 0);
    const pairs = letters.map((letter, at) => letter * 40_503 + (letters[at + 1] ?? 1));
    return [...letters, ...pairs].map((gram) => gram % GRAM_BUCKETS);
  });
}

/** An assistant's sentence needs a person's later word. A person's stands alone, or leans on an earlier one. */
const supportsOf = (passage: Passage, own: number): boolean[] =>
  passage.map(({ is_assistant }, other) =>
    passage[own]?.is_assistant ? other > own && !is_assistant : other <= own,
  );

function withWordsOf(longest: number, passage: Passage, tokensOf: (text: string) => number[]): ChooserInput {
  const input: ChooserInput = { tokens: tokensOf('[CLS]'), segments: [0], sentences: [] };
  for (const [index, { speaker, is_assistant, starts_line, words }] of passage.entries()) {
    const append = (tokens: number[]): Span => {
      input.segments.push(...tokens.map(() => Number(is_assistant)));
      return [input.tokens.length, input.tokens.push(...tokens)];
    };
    if (speaker !== null && speaker !== passage[index - 1]?.speaker) {
      append([...tokensOf(speaker).slice(0, SPEAKER_TOKENS), ...tokensOf(':')]);
    } else if (starts_line) {
      append(tokensOf('¶'));
    }
    const start = input.tokens.length;
    const wordSpans = words.map((word) => {
      // The brackets of "[SEP]" in someone's text are only brackets.
      const tokens = tokensOf(word.toLowerCase()).slice(0, longest);
      return append(tokens.length > 0 ? tokens : tokensOf('[UNK]'));
    });
    const [, end] = append(tokensOf('[SEP]'));
    input.sentences.push({
      span: [start, end],
      words: wordSpans,
      grams: gramsOf(words),
      mayLeanOn: supportsOf(passage, index),
    });
  }
  return input;
}

export function layOut(passage: Passage, tokensOf: (text: string) => number[]): ChooserInput {
  for (const longest of TOKENS_PER_WORD) {
    const input = withWordsOf(longest, passage, tokensOf);
    if (input.tokens.length <= MAX_TOKENS) return input;
  }
  return withWordsOf(1, passage, tokensOf);
}
