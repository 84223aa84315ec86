// A pattern that can fail after a repeat gives that repeat an upper bound. The work at each position
// of a text is then bounded too, which is what keeps every check linear.

/** Any one of the alternatives, as the source of a pattern. */
export const oneOf = (...alternatives: string[]): string => `(?:${alternatives.join('|')})`;

/** Whole words. In a phrase, ` … ` stands for up to 60 characters of the same sentence. */
export const phrases = (...alternatives: string[]): string =>
  `\\b${oneOf(...alternatives).replaceAll(' … ', '\\b.{1,60}?\\b')}\\b`;

/** A pattern from a template, taken raw. */
export const re = String.raw;

/** The 40 characters before a match, where its label would be. */
export const leadUpTo = (match: RegExpExecArray): string =>
  match.input.slice(Math.max(0, match.index - 40), match.index);

export function someMatch(text: string, pattern: RegExp, test: (match: RegExpExecArray) => boolean): boolean {
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    if (test(match)) return true;
  }
  return false;
}
