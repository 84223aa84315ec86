import { Embedder, ModelStore, READING_MODEL } from '../../services/embedding/src/runners/index.js';
import type { Client } from '../../testing/index.js';
import { corpusOf, floorSide } from './floor.js';
import type { Stage } from './loading.js';
import { hindsight } from './peers/hindsight.js';
import { mem0OnPgVector } from './peers/mem0.js';
import { heading, report, reportNotRun, reportTiming } from './report.js';
import {
  LIMIT,
  race,
  recallSide,
  vouchSide,
  type Peer,
  type Questions,
  type Side,
  type Timing,
} from './sides.js';

const PEERS = [
  { name: 'mem0 on pgvector, HNSW', start: mem0OnPgVector },
  { name: 'Hindsight, no LLM, no rerank', start: hindsight },
];

/** How many times as fast Vouch's defaults are meant to be. */
const TIMES_AS_FAST = { asPeers: 1.5, asEarlier: 3.5 };
const MOST_TIMES_THE_FLOOR = 2.5;

export interface Contest {
  scope: string;
  /** The scope's end users, each with a few notes of their own. */
  subjects: string[];
  questions: Questions;
  withPeers: boolean;
  /** Another version of Vouch, which holds the same notes. */
  earlier?: { name: string; owner: Client } | undefined;
}

function sidesOf(name: string, owner: Client, { scope, subjects }: Contest) {
  const scopes = [scope];
  let asked = 0;
  const forNextSubject = () => ({ scopes, limit: LIMIT, subject: subjects[asked++ % subjects.length] });
  return {
    plain: vouchSide(`${name} over REST, no rerank`, owner, scopes, false),
    search: vouchSide(`${name} over REST, default`, owner, scopes, true),
    context: recallSide(`${name}, default context`, owner, 'context', () => ({ scopes })),
    subjects: recallSide(`${name}, default, a new subject each time`, owner, 'search', forNextSubject),
  };
}

/** Gives the timings of the searches that the peers can be compared with. */
export async function measureSearches(
  { vouch, owner, onProgress }: Stage,
  contest: Contest,
): Promise<Timing[]> {
  const { scope, subjects, questions, withPeers, earlier } = contest;
  const corpus = await corpusOf(vouch, scope, await Embedder.load(await new ModelStore().get(READING_MODEL)));
  heading(
    `Search, ${corpus.vectors.size} memories in one scope, beside those of ${subjects.length} subjects`,
  );
  const peers: Peer[] = [];
  try {
    for (const { name, start } of withPeers ? PEERS : []) {
      await start(name, corpus, onProgress).then(
        (peer) => peers.push(peer),
        (error: unknown) => reportNotRun(name, error),
      );
    }
    const floor = await floorSide(corpus);
    const now = sidesOf('Vouch', owner, contest);
    const before = earlier && sidesOf(earlier.name, earlier.owner, contest);
    const sides = [floor, ...Object.values(now), ...Object.values(before ?? {}), ...peers];
    const timingOf = await race(sides, questions, onProgress);

    sides.map(timingOf).forEach(reportTiming);
    const ratio = (one: Side, other: Side) => timingOf(one).p50 / timingOf(other).p50;
    for (const peer of peers) {
      const label = `Default search, times as fast as ${peer.name}`;
      report({ label, value: ratio(peer, now.search), atLeast: TIMES_AS_FAST.asPeers });
    }
    if (before) {
      const compare = (what: string, kind: keyof typeof now, atLeast?: number) =>
        report({
          label: `${what}, times as fast as ${earlier.name}`,
          value: ratio(before[kind], now[kind]),
          atLeast,
        });
      compare('Default search', 'search', TIMES_AS_FAST.asEarlier);
      compare('Default context', 'context', TIMES_AS_FAST.asEarlier);
      compare('Default search for a new subject', 'subjects');
      compare('Search without rerank', 'plain');
    }
    report({
      label: 'Without rerank, times the floor',
      value: ratio(now.plain, floor),
      atMost: MOST_TIMES_THE_FLOOR,
    });
    report({ label: 'With rerank, times that without', value: ratio(now.search, now.plain), atMost: 10 });
    report({ label: 'For a new subject, times that for none', value: ratio(now.subjects, now.search) });
    return [floor, now.plain, now.search, ...peers].map(timingOf);
  } finally {
    for (const peer of peers) await peer.stop();
  }
}
