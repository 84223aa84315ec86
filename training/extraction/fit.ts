// Refits the linear model that gives a note its type, and writes it beside its code.
import { writeFileSync } from 'node:fs';
import { Embedder, ModelStore, READING_MODEL } from '../../services/embedding/src/runners/index.js';
import { asTable } from './descend.js';
import { fitSentences, readExamples } from './fit-sentences.js';

const WEIGHTS = 'services/extraction/src/classifier/sentence-weights.tsv';

const embedder = await Embedder.load(await new ModelStore().get(READING_MODEL));
const examples = await readExamples({ embed: (texts: string[]) => embedder.embed(texts, 'passage') });
writeFileSync(WEIGHTS, asTable(fitSentences(examples)));
console.log(`Wrote ${WEIGHTS}`);
