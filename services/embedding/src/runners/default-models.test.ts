import { beforeAll, expect, it } from 'vitest';
import { dot } from '../../../../testing/fixtures/embedding/tiny-model.js';
import { calibrate } from '../models/calibration.js';
import {
  JUDGING_MODEL,
  QUERY_MODEL,
  READING_MODEL,
  RERANKING_MODEL,
  SMALL_RERANKING_MODEL,
} from '../store/built-in-models.js';
import { ModelStore } from '../store/model-store.js';
import { Embedder } from './embedder.js';
import { PairJudge } from './pair-judge.js';
import { Reranker } from './reranker.js';

const FIRST_DOWNLOAD_MS = 600_000;
let embedder, queries, reranker, judge;

beforeAll(async () => {
  const store = new ModelStore();
  embedder = await Embedder.load(await store.get(READING_MODEL));
  queries = await Embedder.load(await store.get(QUERY_MODEL));
  reranker = await Reranker.load(await store.get(RERANKING_MODEL));
  judge = await PairJudge.load(await store.get(JUDGING_MODEL));
}, FIRST_DOWNLOAD_MS);

it('embeds by meaning', async () => {
  const [spend, budget, cat] = await embedder.embed(
    ['marketing spend', 'ad budget', 'The cat sleeps.'],
    'passage',
  );
  expect(dot(spend, budget)).toBeGreaterThan(0.5);
  expect(dot(spend, cat)).toBeLessThan(0.15);
});

it('puts a task nearer to the memory that it needs than the base model does', async () => {
  const [allergy] = await embedder.embed(['The user has a severe nut allergy.'], 'passage');
  const nearness = async (model) =>
    dot((await model.embed(['a recipe for satay sauce'], 'query'))[0], allergy);
  expect(await nearness(queries)).toBeGreaterThan((await nearness(embedder)) + 0.05);
});

it('leaves the cosines of the default model nearly as they are, since they define the scale', async () => {
  const points = await calibrate((texts, role) => embedder.embed(texts, role), 'passage');
  expect(points).toHaveLength(4);
  for (const { cosine, similarity } of points) expect(Math.abs(cosine - similarity)).toBeLessThan(0.02);
});

it('gives a text the same vector in any company', async () => {
  const [alone] = await embedder.embed(['The launch moved to May.'], 'passage');
  const [, among] = await embedder.embed(['word '.repeat(900), 'The launch moved to May.', ''], 'passage');
  expect(among).toEqual(alone);
});

it("reranks within int8 rounding of the model card's example", async () => {
  const [answer, aside] = await reranker.score('How many people live in Berlin?', [
    'Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square kilometers.',
    'Berlin is well known for its museums.',
  ]);
  expect(Math.abs(answer - 8.607)).toBeLessThan(0.35);
  expect(Math.abs(aside - -4.32)).toBeLessThan(0.35);
});

it(
  'has a small reranker that puts an answer above a text on its topic',
  async () => {
    const small = await Reranker.load(await new ModelStore().get(SMALL_RERANKING_MODEL));
    const [answer, aside] = await small.score('When does the lease end?', [
      'The lease ends in March.',
      'The landlord repainted the hall.',
    ]);
    expect(answer).toBeGreaterThan(aside + 5);
  },
  FIRST_DOWNLOAD_MS,
);

it.each([
  ['same', 'Dana signed the contract on Monday.', 'The contract has been signed.'],
  ['replaces', 'The budget is $5,000.', 'The budget is $8,000.'],
  ['both_hold', 'Dana likes tea.', 'Dana lives in Rome.'],
  ['completes', 'Dana will send the slides.', 'Dana sent the slides.'],
])('recognises a case of %s', async (label, earlier, later) => {
  const [probabilities] = await judge.compare([{ earlier, later }]);
  expect(probabilities[label]).toBeGreaterThan(0.9);
});
