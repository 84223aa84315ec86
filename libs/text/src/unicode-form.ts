type Form = 'NFC' | 'NFD' | 'NFKC';

/** The two half-width sound marks are letters, but decompose to combining marks. */
const LONG_RUN = /[\p{M}\uff9e\uff9f]{32}[\p{M}\uff9e\uff9f]*/gu;
const LAST_MARK = 0x1ffff;
const [LOWEST_CLASS, HIGHEST_CLASS] = ['\u0334', '\u0345'];

const swaps = (first: string, second: string): boolean =>
  (first + second).normalize('NFD') !== first + second;

let knownRanks: Map<string, number> | undefined;

/** The marks that normalising reorders, by their place in that order. JavaScript shows it only by normalising. */
function ranksOfMarks(): Map<string, number> {
  const marks = Array.from({ length: LAST_MARK }, (_, code) => String.fromCodePoint(code))
    .filter((mark) => /\p{M}/u.test(mark) && mark.normalize('NFD') === mark)
    .filter((mark) => swaps(mark, LOWEST_CLASS) || swaps(HIGHEST_CLASS, mark));
  const ordered = [...marks.join('').normalize('NFD')];
  let rank = 0;
  return new Map(ordered.map((mark, at) => [mark, swaps(mark, ordered[at - 1] ?? '') ? ++rank : rank]));
}

function inCanonicalOrder(run: string, form: Form): string {
  const ranks = (knownRanks ??= ranksOfMarks());
  const decomposed = new Map(
    [...new Set(run)].map((mark) => [mark, mark.normalize(form === 'NFKC' ? 'NFKD' : 'NFD')]),
  );
  let ordered = '';
  let byRank: string[] = [];
  for (const written of run) {
    for (const mark of decomposed.get(written) ?? written) {
      const rank = ranks.get(mark);
      if (rank !== undefined) byRank[rank] = (byRank[rank] ?? '') + mark;
      else [ordered, byRank] = [ordered + byRank.join('') + mark, []];
    }
  }
  return ordered + byRank.join('');
}

export const isAscii = (text: string): boolean => Buffer.byteLength(text) === text.length;

/** Gives just what `text.normalize(form)` does, which takes quadratic time to sort a long run of accents itself. */
export const inForm = (text: string, form: Form): string =>
  isAscii(text) ? text : text.replace(LONG_RUN, (run) => inCanonicalOrder(run, form)).normalize(form);
