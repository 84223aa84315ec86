export const wordsOf = (text: string): string[] =>
  text
    .toLowerCase()
    .replaceAll('’', "'")
    .match(/[\p{L}\p{M}\p{N}]+(?:'\p{L}+)?/gu) ?? [];

export const QUOTED = /"[^"]*"|“[^”]*”|`[^`]*`/g;

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** Matches any of the comma-separated phrases, each a regular expression, as whole words. */
export const anyPhrase = (phrases: string, flags = 'i'): RegExp =>
  new RegExp(`\\b(?:${phrases.trim().split(/,\s+/).join('|')})\\b`, flags);

export const capitalise = (text: string): string =>
  text.replace(/^\p{Ll}(?=[\p{Ll}\s']|$)(?!\S*[.@/_-]\w)/u, (first) => first.toUpperCase());

/** The share of `part` that is also in `whole`. */
export function shareIn(part: ReadonlySet<string>, whole: ReadonlySet<string>): number {
  let shared = 0;
  for (const item of part) if (whole.has(item)) shared++;
  return part.size === 0 ? 0 : shared / part.size;
}
