import { readFileSync } from 'node:fs';
import { LABELS } from '../../services/extraction/src/classifier/classifier.js';
import { type Features, featuresOf } from '../../services/extraction/src/classifier/features.js';
import { softmax, type Weights } from '../../services/extraction/src/classifier/weights.js';
import { type Models, zip } from '../../services/extraction/src/models.js';
import { descend, type Slope } from './descend.js';

export interface Example {
  label: number;
  features: Features;
}

export async function readExamples(models: Pick<Models, 'embed'>): Promise<Example[]> {
  const examples = LABELS.flatMap((name, label) =>
    readFileSync(new URL(`examples/${name}.txt`, import.meta.url), 'utf8')
      .trim()
      .split(/\r?\n/)
      .map((text) => ({ text, label })),
  );
  const vectors = await models.embed(
    examples.map(({ text }) => text),
    'background',
  );
  return zip(examples, vectors).map(([{ text, label }, vector]) => ({
    label,
    features: featuresOf(text, vector),
  }));
}

/** Multinomial logistic regression, over the features that two or more examples have. */
export function fitSentences(examples: Example[]): Weights {
  const seen = new Set<string>();
  const repeated = new Set<string>();
  for (const [name] of examples.flatMap(({ features }) => features))
    (seen.has(name) ? repeated : seen).add(name);

  return descend({
    outputs: LABELS,
    features: [...repeated].sort(),
    decay: 0.5,
    steps: 80,
    slopes: (weights) =>
      examples.map(({ label, features }): Slope => {
        const chances = softmax(weights.scores(features));
        return [features, chances.map((chance, output) => chance - Number(output === label))];
      }),
  });
}
