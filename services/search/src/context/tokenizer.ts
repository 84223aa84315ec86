import type { CountTokens } from './block.js';

/** Loaded at the first context block, since its vocabulary takes some 30 MB. */
export async function loadTokenizer(): Promise<CountTokens> {
  const { countTokens, setMergeCacheSize } = await import('gpt-tokenizer/encoding/cl100k_base');
  // The cache would keep words of memories that have since been erased.
  setMergeCacheSize(0);
  // Stored text that spells a control token is counted as the text it is.
  return (text) => countTokens(text, { disallowedSpecial: new Set() });
}
