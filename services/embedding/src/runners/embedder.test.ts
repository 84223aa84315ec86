import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import {
  cosine,
  referenceStates,
  sumOf,
  tinyModelFiles,
  writeFiles,
} from '../../../../testing/fixtures/embedding/tiny-model.js';
import { ModelStore } from '../store/model-store.js';
import { Embedder } from './embedder.js';

const root = mkdtempSync(join(tmpdir(), 'vouch-embedder-'));
const store = new ModelStore({ VOUCH_MODEL_DIR: join(root, 'cache') });
afterAll(() => rmSync(root, { recursive: true }));

async function embed(name, files, role = 'passage') {
  const embedder = await Embedder.load(await store.get(writeFiles(join(root, name), files)));
  return [...(await embedder.embed(['red green blue'], role))[0]];
}

const WORDS = ['red', 'green', 'blue'];
const SAME = 0.998;

describe('a converted checkpoint', () => {
  it('computes what BERT does, as a unit vector', async () => {
    const vector = await embed('bert', tinyModelFiles());
    expect(cosine(vector, sumOf(referenceStates(WORDS)))).toBeGreaterThan(SAME);
    expect(cosine(vector, sumOf(referenceStates(WORDS.toReversed())))).toBeLessThan(SAME);
    expect(Math.hypot(...vector)).toBeCloseTo(1, 5);
  });

  it('counts positions as RoBERTa does', async () => {
    const vector = await embed('roberta', tinyModelFiles({ type: 'roberta' }));
    expect(cosine(vector, sumOf(referenceStates(WORDS, { firstPosition: 2 })))).toBeGreaterThan(SAME);
    expect(cosine(vector, sumOf(referenceStates(WORDS)))).toBeLessThan(SAME);
  });
});

describe("a model's own usage", () => {
  it('takes the first token where its pooling says so', async () => {
    const pooling = { '1_Pooling/config.json': '{"pooling_mode_cls_token": true}' };
    const vector = await embed('first-token', { ...tinyModelFiles(), ...pooling });
    expect(cosine(vector, referenceStates(WORDS)[0])).toBeGreaterThan(SAME);
  });

  it.each(['query', 'passage'])('puts the prefix of a %s before it for the e5 family', async (role) => {
    const vector = await embed(`${role}-e5-tiny`, tinyModelFiles(), role);
    expect(cosine(vector, sumOf(referenceStates([role, ':', ...WORDS])))).toBeGreaterThan(SAME);
  });

  it('uses the prompts that it declares', async () => {
    const prompts = { 'config_sentence_transformers.json': '{"prompts": {"document": "blue: "}}' };
    const vector = await embed('prompted', { ...tinyModelFiles(), ...prompts });
    expect(cosine(vector, sumOf(referenceStates(['blue', ':', ...WORDS])))).toBeGreaterThan(SAME);
  });
});
