import type { Candidate, Source } from '#contracts';
import type { Workspace } from '../../testing/index.js';
import { countCovered, isHeldOut, labelsOf, type Meeting, readMeetings } from './data.js';
import { type EvalRow, mean, PATIENCE_MS } from './row.js';

export const asTranscript = (turns: Meeting['turns']): string =>
  turns.map(({ speaker, text }) => `${speaker}: ${text}`).join('\n');

/** Each source has a subject of its own, so that no turn counts as seen before. */
export async function candidatesFrom(
  api: Workspace,
  subject: string,
  turns: Meeting['turns'],
): Promise<Candidate[]> {
  const { items } = await api.ok.post<{ items: Source[] }>('/sources', {
    kind: 'transcript',
    content: asTranscript(turns),
    subject,
  });
  await api.idle(PATIENCE_MS);
  return api.all(`/memory-candidates?source_id=${items[0]?.id}`);
}

const meanLength = (texts: string[]): number => mean(texts.map(({ length }) => length));

export const meetingsRow: EvalRow = {
  name: 'meetings',
  async run({ api, split, progress }) {
    const meetings = readMeetings().filter((meeting) => isHeldOut(meeting) === (split === 'held-out'));
    const found: Candidate[][] = [];
    let covered = 0;
    for (const meeting of meetings) {
      const candidates = await candidatesFrom(api, meeting.id, meeting.turns);
      covered += countCovered(meeting, candidates);
      progress(found.push(candidates), meetings.length);
    }
    const all = found.flat();
    return [
      {
        label: 'decisions and actions cited',
        value: covered / meetings.flatMap(labelsOf).length,
        atLeast: 0.52,
      },
      {
        label: 'most candidates from one meeting',
        value: Math.max(...found.map(({ length }) => length)),
        atMost: 20,
      },
      {
        label: 'mean characters in a candidate',
        value: meanLength(all.map(({ content }) => content ?? '')),
        atMost: 250,
      },
      {
        label: 'mean characters in a first quote',
        value: meanLength(all.map(({ evidence }) => evidence[0]?.quote ?? '')),
        atMost: 250,
      },
    ];
  },
};
