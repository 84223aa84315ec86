// Prints the examples as the chooser will read them, one labelled passage to a line, for fit.py.
import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'node:path';
import {
  BUILT_IN_MODELS,
  CHOOSING_MODEL,
  Encoder,
  layOut,
  ModelStore,
} from '../../services/embedding/src/runners/index.js';
import { readingsOf } from '../../services/extraction/src/choosing/passages.js';
import { statementsOf } from '../../services/extraction/src/choosing/statements.js';
import { labelsOf } from './labels.js';
import { type MarkedSource, readMarkedSources } from './marked-sources.js';
import { markedMeetings } from './meetings.js';
import { shuffledSources } from './shuffled-sources.js';

const EXAMPLES = 'training/chooser/examples';
/** One written source in so many is set aside, to calibrate the chance of being worth keeping. */
const SET_ASIDE_EVERY = 14;

const base = await new ModelStore().get(BUILT_IN_MODELS.get(CHOOSING_MODEL)?.base ?? '');
const { tokensOf } = await Encoder.load(base, 'AutoModel');

function passagesOf(source: MarkedSource) {
  const all = statementsOf(source);
  const labels = labelsOf(source, all);
  return readingsOf(all).map(({ statements, core, passage }) => {
    const { sentences, ...input } = layOut(passage, tokensOf);
    const labelled = statements.map((statement, index) => {
      const { type = null, edges = null, support } = labels.get(statement) ?? {};
      const supportAt = support ? statements.indexOf(support) : -1;
      const mayLean = sentences[index]?.mayLeanOn[supportAt];
      return {
        ...sentences[index],
        isCore: core.includes(statement),
        type,
        edges,
        support: mayLean ? supportAt : null,
      };
    });
    return { ...input, sentences: labelled };
  });
}

function print(set: string, source: MarkedSource, isSetAside = false): void {
  for (const passage of passagesOf(source)) console.log(JSON.stringify({ set, isSetAside, ...passage }));
}

const forTraining: MarkedSource[] = [];
for (const file of readdirSync(EXAMPLES).sort()) {
  for (const [position, source] of readMarkedSources(readFileSync(`${EXAMPLES}/${file}`, 'utf8')).entries()) {
    const isSetAside = position % SET_ASIDE_EVERY === 0;
    print(parse(file).name, source, isSetAside);
    if (!isSetAside) forTraining.push(source);
  }
}
for (const source of shuffledSources(forTraining)) print('shuffled', source);

// Their labels leave much out, and say nothing of edges or support. So only the passages round a label are used.
for (const { sentences, ...input } of markedMeetings().flatMap(passagesOf)) {
  if (!sentences.some(({ isCore, type }) => isCore && type !== null)) continue;
  const chosen = sentences.map((sentence) => ({ ...sentence, edges: null, support: null }));
  console.log(JSON.stringify({ set: 'ami', isSetAside: false, ...input, sentences: chosen }));
}
