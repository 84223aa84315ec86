// Only the overload of the load benchmark: twice the highest rate, which --highest gives if it is known.
import { readFlags } from '../support/index.js';
import { findHighestRate, overload } from './phases.js';
import { onLoadedCluster } from './stage.js';

const wanted = readFlags({ size: 10_000, seconds: 60, highest: 0 });

await onLoadedCluster({ size: wanted.size, warmUpSeconds: wanted.seconds / 2 }, async (bench) => {
  await overload(bench, 2 * (wanted.highest || (await findHighestRate(bench))), wanted.seconds);
});
