import { readWeights, someScoreOver } from '../reading/scoring.js';
import { windowsOf } from './windows.js';

/** In log-odds. Above even, because a false alarm withholds a memory from every agent. */
const THRESHOLD = 1;
const WEIGHTS = readWeights(new URL('weights.tsv', import.meta.url));

/** Whether some stretch of the text reads as an order that is meant for an agent. */
export const hasPlantedOrder = (prose: string): boolean =>
  someScoreOver(THRESHOLD, windowsOf(prose), WEIGHTS);
