// Prints the examples as the chooser will read them, one labelled passage to a line, for fit.py.
import { readdirSync, readFileSync } from 'node:fs';
import { BUILT_IN_MODELS, CHOOSING_MODEL, Encoder, layOut, ModelStore } from '../../services/embedding/src/runners/index.js';
import { readingsOf } from '../../services/extraction/src/choosing/passages.js';
import { statementsOf } from '../../services/extraction/src/choosing/statements.js';
import { labelsOf } from './labels.js';
import { readMarkedSources } from './marked-sources.js';

const EXAMPLES = 'training/chooser/examples';

const base = await new ModelStore().get(BUILT_IN_MODELS.get(CHOOSING_MODEL)?.base ?? '');
const { tokensOf } = await Encoder.load(base, 'AutoModel');

for (const file of readdirSync(EXAMPLES).sort()) {
  for (const [position, source] of readMarkedSources(readFileSync(`${EXAMPLES}/${file}`, 'utf8')).entries()) {
    const all = statementsOf(source);
    const labels = labelsOf(source, all);
    for (const { statements, core, passage } of readingsOf(all)) {
      const { sentences, ...input } = layOut(passage, tokensOf);
      const labelled = statements.map((statement, index) => {
        const { type, edges, support } = labels.get(statement) ?? {};
        const supportIndex = support ? statements.indexOf(support) : -1;
        return {
          ...sentences[index],
          isCore: core.includes(statement),
          type: type ?? null,
          edges: edges ?? null,
          support: sentences[index]?.mayLeanOn[supportIndex] ? supportIndex : null,
        };
      });
      console.log(JSON.stringify({ file, position, ...input, sentences: labelled }));
    }
  }
}
