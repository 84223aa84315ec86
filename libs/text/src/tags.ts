const isOneLetter = (text: string) => [...text].length === 1;

function foldLetter(letter: string): string {
  const folded = letter.toUpperCase().toLowerCase();
  return isOneLetter(folded) ? folded : letter;
}

/** The form in which two tags count as the same: case and a leading "#" aside. */
export const foldTag = (tag: string): string => [...tag.replace(/^#+/, '')].map(foldLetter).join('');

/**
 * For `translate(ltrim(tag, '#'), capitals, smalls) = any(folded)`. Postgres's own `lower` knows only ASCII in the C
 * locale.
 */
export function tagSpellings(tags: string[]) {
  const letters = new Set([...tags.join('')].flatMap((letter) => [letter, letter.toUpperCase()]));
  const capitals = [...letters].filter((letter) => isOneLetter(letter) && foldLetter(letter) !== letter);
  return {
    folded: tags.map(foldTag),
    capitals: capitals.join(''),
    smalls: capitals.map(foldLetter).join(''),
  };
}
