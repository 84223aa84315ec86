import { Embedder, ModelStore, READING_MODEL } from '../../services/embedding/src/runners/index.js';
import { corpusOf, floorSide } from './floor.js';
import type { Stage } from './loading.js';
import { hindsight } from './peers/hindsight.js';
import { mem0OnPgVector } from './peers/mem0.js';
import { heading, report, reportNotRun, reportTiming } from './report.js';
import { race, vouchSide, type Peer, type Questions, type Timing } from './sides.js';

/** `atLeast`: how many times faster Vouch's default search is meant to be. */
const PEERS = [
  { name: 'mem0 on pgvector, HNSW', start: mem0OnPgVector, atLeast: 1 },
  { name: 'Hindsight, no LLM, no rerank', start: hindsight, atLeast: 1 },
];

export async function measureSearches(
  { vouch, owner, onProgress }: Stage,
  scope: string,
  questions: Questions,
  withPeers: boolean,
): Promise<Timing[]> {
  const corpus = await corpusOf(vouch, scope, await Embedder.load(await new ModelStore().get(READING_MODEL)));
  heading(`Search, ${corpus.vectors.size} memories in one scope`);
  const peers: (Peer & { atLeast: number })[] = [];
  try {
    for (const { name, start, atLeast } of withPeers ? PEERS : []) {
      await start(name, corpus, onProgress).then(
        (peer) => peers.push({ ...peer, atLeast }),
        (error: unknown) => reportNotRun(name, error),
      );
    }
    const plain = vouchSide('Vouch over REST, no rerank', owner, [scope], false);
    const reranked = vouchSide('Vouch over REST, default', owner, [scope], true);
    const floor = await floorSide(corpus);
    const sides = [floor, plain, reranked, ...peers];
    const timingOf = await race(sides, questions, onProgress);

    const timings = sides.map(timingOf);
    timings.forEach(reportTiming);
    const { p50 } = timingOf(plain);
    for (const peer of peers) {
      report({
        label: `Default search, times as fast as ${peer.name}`,
        value: timingOf(peer).p50 / timingOf(reranked).p50,
        atLeast: peer.atLeast,
      });
    }
    report({ label: 'Without rerank, times the floor', value: p50 / timingOf(floor).p50, atMost: 3 });
    report({ label: 'With rerank, times that without', value: timingOf(reranked).p50 / p50, atMost: 10 });
    return timings;
  } finally {
    for (const peer of peers) await peer.stop();
  }
}
