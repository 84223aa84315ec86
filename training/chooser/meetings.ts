// Real speech, which no writer imitates well: two series of the AMI Meeting Corpus (Carletta et al. 2005, CC BY 4.0).
import type { MemoryType } from '#contracts';
import { termsOf } from '#text';
import { isHeldOut, type Meeting, readMeetings } from '../../bench/eval/data.js';
import { sentencesOf } from '../../services/extraction/src/language/sentences.js';
import type { Mark, MarkedSource } from './marked-sources.js';

const LEAST_SHARED_TERMS = 2;

/** Its annotators linked a summary to whole turns. The sentence of each that is most like the summary is marked. */
function marksFor({ turns }: Meeting, type: MemoryType, summary: string, linked: number[]): Mark[] {
  const terms = new Set(termsOf(summary));
  const shared = (sentence: string): number =>
    new Set(termsOf(sentence).filter((term) => terms.has(term))).size;
  return linked.flatMap((turn) => {
    const text = turns[turn]?.text ?? '';
    const [best = ''] = sentencesOf(text).sort((one, other) => shared(other) - shared(one));
    const start = text.indexOf(best);
    return shared(best) < LEAST_SHARED_TERMS ? [] : { turn, start, end: start + best.length, type };
  });
}

export const markedMeetings = (): MarkedSource[] =>
  readMeetings()
    .filter((meeting) => !isHeldOut(meeting))
    .map((meeting) => ({
      kind: 'transcript',
      chunks: meeting.turns.map((said, turn) => ({ ...said, turn, role: null, at: null, is_new: true })),
      marks: [
        ...meeting.decisions.flatMap((text, at) =>
          marksFor(meeting, 'decision', text, meeting.decision_turns[at] ?? []),
        ),
        ...meeting.actions.flatMap((text, at) =>
          marksFor(meeting, 'commitment', text, meeting.action_turns[at] ?? []),
        ),
      ],
    }));
