import type { Chunk } from '../candidates/candidate.js';
import { sentencesOf } from '../language/sentences.js';

const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth'];
const PICK = new RegExp(
  String.raw`(?:\b(?:option|number|with|for|do|take|pick|use|try)\s+#?|#|^)(?<mark>[1-9]|[b-e]|(?<=option )a)(?=$|[,!:;)]|\.(?!\d)| (?:please|then|and|it|is|sounds|[-–—(]))` +
    String.raw`|\bthe (?<ordinal>${ORDINALS.join('|')})(?= one| option| suggestion| idea| approach|[,.!]|$)`,
  'gi',
);
const ITEM =
  /(?<=^|\s)(?:\*\*)?(?:Option )?\(?([1-9]|[A-Ea-e])(?:[.):]|(?<=Option .)(?: is\b)?)(?:\*\*)?\s+/g;

const positionOf = (mark: string): number => Number(mark) || 'abcde'.indexOf(mark.toLowerCase()) + 1;

/** The words of the option that a reply such as "go with 2" picks from a numbered list, verbatim. */
export function optionPicked(reply: string, offer: Chunk): string | undefined {
  const picks = [...reply.matchAll(PICK)].map(({ groups: { mark, ordinal = '' } = {} }) =>
    mark ? positionOf(mark) : ORDINALS.indexOf(ordinal.toLowerCase()) + 1,
  );
  const items = [...offer.text.matchAll(ITEM)];
  const picked = items.filter(([, mark = '']) => positionOf(mark) === picks[0]);
  const [item] = picked;
  if (!item || picked.length > 1 || items.length < 2 || new Set(picks).size > 1) return undefined;
  const next = items[items.indexOf(item) + 1];
  return sentencesOf(offer.text.slice(item.index + item[0].length, next?.index))[0];
}
