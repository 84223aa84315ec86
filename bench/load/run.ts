// Each service in its own process: what an action costs, the highest rate, twice that, and a long steady load.
import type { Memory } from '#contracts';
import { dropConflictChecks, load } from '../speed/loading.js';
import { makeNotes } from '../speed/notes.js';
import { startCluster } from '../../testing/index.js';
import { numberFlags, showProgress } from '../support/index.js';
import { findViolations, reportViolations } from '../traffic/checker.js';
import { Traffic } from '../traffic/traffic.js';
import { actionsOf, mixOf, SCOPE } from './actions.js';
import { offer } from './offer.js';
import { findHighestRate, holdSteady, measureCosts, overload } from './phases.js';

const WARM_UP = { rate: 10, seconds: 60 };

// Without --rate, the steady load is half the highest rate.
const wanted = numberFlags({ size: 10_000, minutes: 30, rate: 0 });
const cluster = await startCluster({ env: { VOUCH_MAX_WAITING_PER_KEY: '100000' } });

try {
  const traffic = await Traffic.on(cluster, '1', { timeoutMs: 60_000, beforeRetry: async () => true });
  const notes = makeNotes(wanted.size, 1);
  const stage = { vouch: cluster, owner: traffic.owner, onProgress: showProgress };
  await load(stage, SCOPE, notes, true);
  await dropConflictChecks(stage);
  for (const { id, content } of await traffic.owner.all<Memory>('/memories')) {
    traffic.acknowledged.notes.set(id, content);
  }

  const bench = { cluster, traffic, actions: actionsOf(traffic, notes) };
  await offer(traffic, mixOf(bench.actions), WARM_UP.rate, WARM_UP.seconds);
  await measureCosts(bench);
  const highest = await findHighestRate(bench);
  await overload(bench, 2 * highest);
  await holdSteady(bench, wanted.rate || Math.floor(highest / 2), wanted.minutes);
  reportViolations(cluster, traffic, await findViolations(cluster, traffic));
} finally {
  await cluster.dispose();
}
