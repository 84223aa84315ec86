export const LONGEST_SUMMARY = 200;

/** The summary that needs no model: a short text itself, else its opening up to a word's end. */
export function openingOf(content: string): string {
  const line = content.replace(/\s+/g, ' ');
  if (line.length <= LONGEST_SUMMARY) return line;
  const cut = line.slice(0, LONGEST_SUMMARY - 1).replace(/[\ud800-\udbff]$/, '');
  const wordEnd = cut.lastIndexOf(' ');
  return `${wordEnd > LONGEST_SUMMARY / 2 ? cut.slice(0, wordEnd) : cut}…`;
}
