import { MOST_CANDIDATES, type SourceText } from '../../services/extraction/src/candidates/candidate.js';
import {
  chooseCandidates,
  type Weighed,
  weighClaims,
} from '../../services/extraction/src/candidates/extract-locally.js';
import { softmax, type Weights } from '../../services/extraction/src/classifier/weights.js';
import type { Models } from '../../services/extraction/src/models.js';
import { countCovered, labelsOf, type Meeting } from '../../bench/eval/data.js';
import { descend, type Slope } from './descend.js';

export interface ReadMeeting {
  meeting: Meeting;
  source: SourceText;
  claims: Weighed[];
}

export async function readMeeting(meeting: Meeting, models: Pick<Models, 'embed'>): Promise<ReadMeeting> {
  const source: SourceText = {
    id: meeting.id,
    workspace_id: '',
    kind: 'transcript',
    subject: null,
    person_name: '',
    title: null,
    occurred_at: new Date(0),
    chunks: meeting.turns.map((said, turn) => ({ ...said, turn, role: null, at: null, is_new: true })),
  };
  return { meeting, source, claims: await weighClaims(source, models) };
}

/**
 * Labels mark turns, not sentences. So this maximises how many labels are expected to be hit by twenty claims
 * drawn from their meeting in proportion to exp(usefulness).
 */
export function fitUsefulness(meetings: ReadMeeting[]): Weights {
  return descend({
    outputs: ['usefulness'],
    features: meetings[0]?.claims[0]?.signals.map(([name]) => name) ?? [],
    decay: 1,
    steps: 100,
    *slopes(weights) {
      for (const { meeting, claims } of meetings) {
        const chances = softmax(claims.map(({ signals }) => weights.scores(signals)[0] ?? 0));
        const slopes = claims.map(() => 0);
        for (const turns of labelsOf(meeting)) {
          const inside = claims.map(({ statement }, at) =>
            turns.includes(statement.chunk.turn) ? (chances[at] ?? 0) : 0,
          );
          const total = inside.reduce((sum, chance) => sum + chance, 0);
          const gain = MOST_CANDIDATES * Math.exp(-MOST_CANDIDATES * total);
          chances.forEach(
            (chance, at) => (slopes[at] = (slopes[at] ?? 0) + gain * (chance * total - (inside[at] ?? 0))),
          );
        }
        yield* claims.map(({ signals }, at): Slope => [signals, [slopes[at] ?? 0]]);
      }
    },
  });
}

/** For each series of meetings, how many labels are covered with weights fitted to the other series. */
export async function leaveOneSeriesOut(
  meetings: ReadMeeting[],
): Promise<{ series: string; covered: number; labels: number }[]> {
  const seriesOf = ({ meeting }: ReadMeeting): string => meeting.id.slice(0, -1);
  const results = [];
  for (const series of new Set(meetings.map(seriesOf))) {
    const weights = fitUsefulness(meetings.filter((other) => seriesOf(other) !== series));
    const result = { series, covered: 0, labels: 0 };
    for (const { meeting, source, claims } of meetings.filter((other) => seriesOf(other) === series)) {
      const { candidates } = await chooseCandidates(
        claims,
        source,
        (signals) => weights.scores(signals)[0] ?? 0,
      );
      result.covered += countCovered(meeting, candidates);
      result.labels += labelsOf(meeting).length;
    }
    results.push(result);
  }
  return results;
}
