import { percentile, timed } from '../support/index.js';
import { type Meeting, readMeetings } from './data.js';
import { asTranscript, candidatesFrom } from './meetings.js';
import type { EvalRow } from './row.js';

const ROUNDS = 3;

function openingOf(turns: Meeting['turns'], characters: number): Meeting['turns'] {
  let length = 0;
  return turns.filter((turn) => (length += asTranscript([turn]).length + 1) <= characters);
}

export const speedRow: EvalRow = {
  name: 'speed',
  async run({ api, progress }) {
    const turns = readMeetings().flatMap((meeting) => meeting.turns);
    let done = 0;
    async function medianSeconds(characters: number): Promise<number> {
      const seconds: number[] = [];
      for (let round = 0; round < ROUNDS; round++) {
        const [ms, candidates] = await timed(() =>
          candidatesFrom(api, `${characters}-${round}`, openingOf(turns, characters)),
        );
        if (candidates.length === 0) throw new Error('The transcript gave no candidates.');
        seconds.push(ms / 1000);
        progress(++done, 2 * ROUNDS);
      }
      return percentile(seconds, 0.5);
    }
    const short = await medianSeconds(15_000);
    const long = await medianSeconds(150_000);
    return [
      { label: 'seconds from 150,000 characters to the inbox', value: long, atMost: 20 },
      { label: 'times as long as for 15,000', value: long / short, atMost: 12 },
    ];
  },
};
