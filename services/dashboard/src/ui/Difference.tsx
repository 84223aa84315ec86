import { diffArrays } from 'diff';
import { Fragment, useMemo } from 'react';
import classes from './ui.module.css';

// A segmenter finds the words of Chinese and Japanese too, and keeps "40,000" whole.
const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });
const wordsOf = (text: string) => Array.from(segmenter.segment(text), ({ segment }) => segment);
const MOST_EDITS = 400;

interface DifferenceProps {
  before: string;
  after: string;
  show: 'before' | 'after' | 'both';
}

/** One side of a comparison, or both in one text, with the words that differ marked. */
export function Difference({ before, after, show }: DifferenceProps) {
  const parts = useMemo(
    () =>
      diffArrays(wordsOf(before), wordsOf(after), { maxEditLength: MOST_EDITS }) ?? [
        { value: [before], added: false, removed: true },
        { value: [after], added: true, removed: false },
      ],
    [before, after],
  );
  return (
    <p className="prose">
      {parts.map(({ value, added, removed }, index) => {
        const text = value.join('');
        if (!added && !removed) return text;
        if (show === (added ? 'before' : 'after')) return null;
        const Mark = added ? 'ins' : 'del';
        const marked = text.trim();
        const [leading, trailing] = marked ? text.split(marked) : [text];
        return (
          <Fragment key={index}>
            {leading}
            {marked && <Mark className={added ? classes.added : classes.removed}>{marked}</Mark>}
            {trailing}
          </Fragment>
        );
      })}
    </p>
  );
}
