// Refits the two linear models of the local extractor, and writes them beside their code.
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Embedder, ModelStore, READING_MODEL } from '../../services/embedding/src/runners/index.js';
import type { Weights } from '../../services/extraction/src/classifier/weights.js';
import { dataFolder, readMeetings } from '../../bench/eval/data.js';
import { asTable } from './descend.js';
import { fitSentences, readExamples } from './fit-sentences.js';
import { fitUsefulness, leaveOneSeriesOut, readMeeting } from './fit-usefulness.js';

/** The built copy too, since the next step reads it. */
function save(path: string, weights: Weights): void {
  for (const root of ['../../', '../../../']) {
    writeFileSync(new URL(`${root}services/extraction/src/${path}`, import.meta.url), asTable(weights));
  }
  console.log(`Wrote services/extraction/src/${path}`);
}

const embedder = await Embedder.load(await new ModelStore().get(READING_MODEL));
const models = { embed: (texts: string[]) => embedder.embed(texts, 'passage') };

save('classifier/sentence-weights.tsv', fitSentences(await readExamples(models)));

if (existsSync(join(dataFolder, 'meetings.jsonl'))) {
  const meetings = [];
  for (const meeting of readMeetings()) meetings.push(await readMeeting(meeting, models));
  save('candidates/usefulness-weights.tsv', fitUsefulness(meetings));
  console.log('Decisions and actions cited in each series, with weights fitted to the other series:');
  console.table(await leaveOneSeriesOut(meetings));
} else {
  console.log('The weights of usefulness were kept: there is no meetings.jsonl in VOUCH_EVAL_DATA.');
}
