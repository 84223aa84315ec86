import { startVouch } from '../../testing/index.js';
import { showProgress } from '../support/index.js';
import { readLocomo } from '../eval/histories.js';
import { mean } from '../eval/row.js';
import { measureRecall } from './measure.js';

try {
  readLocomo();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}

const vouch = await startVouch();
try {
  const measures = await measureRecall(await vouch.newWorkspace(), showProgress);
  process.stderr.write('\n');
  for (const { name, target, outcomes } of measures) {
    const all = [...outcomes.values()].flat();
    const isMet = mean(all) >= target;
    console.log(
      `${name}: ${mean(all).toFixed(3)} of ${all.length} queries (target ${target}: ${isMet ? 'met' : 'MISSED'})`,
    );
    console.log(
      `  ${[...outcomes].map(([scope, values]) => `${scope} ${mean(values).toFixed(3)}`).join(', ')}`,
    );
    if (!isMet) process.exitCode = 1;
  }
} finally {
  await vouch.dispose();
}
