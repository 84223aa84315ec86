// Each service in its own process: what an action costs, the highest rate, twice that, and a long steady load.
import { readFlags } from '../support/index.js';
import { findHighestRate, holdSteady, measureCosts, overload } from './phases.js';
import { onLoadedCluster } from './stage.js';

const WARM_UP_SECONDS = 60;
const OVERLOAD_SECONDS = 60;

// Without --rate, the steady load is half the highest rate.
const wanted = readFlags({ size: 10_000, minutes: 30, rate: 0 });

await onLoadedCluster({ size: wanted.size, warmUpSeconds: WARM_UP_SECONDS }, async (bench) => {
  await measureCosts(bench);
  const highest = await findHighestRate(bench);
  await overload(bench, 2 * highest, OVERLOAD_SECONDS);
  await holdSteady(bench, wanted.rate || Math.floor(highest / 2), wanted.minutes);
});
