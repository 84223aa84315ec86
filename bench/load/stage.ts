import type { Memory } from '#contracts';
import { startCluster } from '../../testing/index.js';
import { dropConflictChecks, load } from '../speed/loading.js';
import { makeNotes } from '../speed/notes.js';
import { showProgress } from '../support/index.js';
import { findViolations, reportViolations } from '../traffic/checker.js';
import { Traffic } from '../traffic/traffic.js';
import { actionsOf, mixOf, SCOPE } from './actions.js';
import { offer } from './offer.js';
import type { Bench } from './phases.js';

const WARM_UP_RATE = 10;

/** Measures on a warm cluster with `size` memories, and then checks that no write was lost or doubled. */
export async function onLoadedCluster<Result>(
  { size, warmUpSeconds, bin }: { size: number; warmUpSeconds: number; bin?: string },
  measure: (bench: Bench) => Promise<Result>,
): Promise<Result> {
  const cluster = await startCluster({ bin, env: { VOUCH_MAX_WAITING_PER_KEY: '100000' } });
  try {
    const traffic = await Traffic.on(cluster, '1', { timeoutMs: 60_000, beforeRetry: async () => true });
    const notes = makeNotes(size, 1);
    const stage = { vouch: cluster, owner: traffic.owner, onProgress: showProgress };
    await load(stage, SCOPE, notes, true);
    await dropConflictChecks(stage);
    for (const { id, content } of await traffic.owner.all<Memory>('/memories')) {
      traffic.acknowledged.notes.set(id, content);
    }

    const bench = { cluster, traffic, actions: actionsOf(traffic, notes) };
    await offer(traffic, mixOf(bench.actions), WARM_UP_RATE, warmUpSeconds);
    const result = await measure(bench);
    reportViolations(cluster, traffic, await findViolations(cluster, traffic));
    return result;
  } finally {
    await cluster.dispose();
  }
}
