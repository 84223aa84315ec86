// Intl.Segmenter copies its whole input for every segment on Node 20, which is quadratic on a long turn.
const BOUNDARY = /[.!?…]["'”’)\]*]{0,2}(?=\s)|[。！？।؟]|\n/g;
const ABBREVIATION =
  /(?:^|[\s(])(?:[Mm]rs?|[Mm]s|[Dd]r|Prof|St|vs|e\.g|i\.e|approx|incl|z\.B|bzw|ca|Sra?|[A-HJ-Z]\.[A-Z])\.$/;
const ABBREVIATION_UNLESS_LAST =
  /(?:\b(?:Inc|Ltd|Co|Corp|No|etc|[ap]\.m|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec))\.$/;
const NAME_INITIAL = /\p{Lu}\p{Ll}+ \p{Lu}\.$/u;
const ORDINAL_DAY = /\b(?:am|den|dem|zum|vom|der|bis|ab) \d{1,2}\.$/i;
const BLOCK_START = /^[ \t]*(?:$|\r?\n|[-*+•#>|]|\d{1,3}[.)]\s|\p{Lu}[\p{L} ]{1,24}:\s)/u;
const WRAPPED_LINE = 60;
const LONGEST_SENTENCE = 480;
const LONGEST_PIECE = 240;

function endsSentence(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(start, end - WRAPPED_LINE - 1), end);
  const after = text.slice(end, end + 30);
  if (before.endsWith('\n')) {
    if (BLOCK_START.test(after) || /^\s*[#|]/.test(text.slice(start, start + 8))) return true;
    const isFullLine = before.indexOf('\n') === WRAPPED_LINE;
    return !isFullLine && !/^[ \t]*(?!i\b)\p{Ll}/u.test(after);
  }
  if (/^\s*\d{1,3}\.$/.test(before)) return false;
  if (ABBREVIATION.test(before) || ORDINAL_DAY.test(before)) return false;
  if (NAME_INITIAL.test(before) && !/\b(?:Plan|Option|Series|Variant|Room) .\.$/.test(before)) return false;
  return !(ABBREVIATION_UNLESS_LAST.test(before) && /^\s+[\p{Ll}\d(]/u.test(after));
}

/** Speech recognition may leave out all punctuation. Such a run is cut before a conjunction, or at a space. */
function* inPieces(sentence: string, longest: number): Generator<string> {
  let start = 0;
  while (sentence.length - start > longest) {
    const head = sentence.slice(start, start + LONGEST_PIECE);
    const joint = Math.max(...[' so ', ' but ', ' and ', '; ', '，'].map((word) => head.lastIndexOf(word)));
    const cut = [joint + 1, head.lastIndexOf(' ')].find((index) => index > head.length / 3);
    const length = cut ?? head.length - (head.isWellFormed() ? 0 : 1);
    yield sentence.slice(start, start + length);
    start += length;
  }
  yield sentence.slice(start);
}

/** Each sentence is a verbatim part of the text. */
export function sentencesOf(text: string, longest = LONGEST_SENTENCE): string[] {
  const sentences: string[] = [];
  let start = 0;
  for (const boundary of text.matchAll(BOUNDARY)) {
    const end = boundary.index + boundary[0].length;
    if (!endsSentence(text, start, end)) continue;
    sentences.push(text.slice(start, end));
    start = end;
  }
  sentences.push(text.slice(start));
  return sentences
    .flatMap((sentence) => [...inPieces(sentence, longest)])
    .map((sentence) => sentence.trim())
    .filter(Boolean);
}
