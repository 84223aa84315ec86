export const READING_MODEL = 'Xenova/all-MiniLM-L6-v2';
/** Embeds queries among the reading model's vectors, nearer to the memories that they need. */
export const QUERY_MODEL = 'sentence-transformers/all-MiniLM-L6-v2+queries';
/** Orders a search's best matches. The larger one then settles ties for first place. */
export const SMALL_RERANKING_MODEL = 'cross-encoder/ms-marco-TinyBERT-L2-v2';
export const RERANKING_MODEL = 'cross-encoder/ms-marco-MiniLM-L6-v2';
/** Tells what a later note does to an earlier one. */
export const JUDGING_MODEL = 'cross-encoder/nli-MiniLM2-L6-H768+judge';
/** Marks the sentences of a source that are worth remembering. */
export const CHOOSING_MODEL = 'sentence-transformers/all-MiniLM-L12-v2+chooser';

export interface BuiltInModel {
  /** Its public weights. Caches and stored vectors know them by name, so other weights need another name. */
  base: string;
  revision: string;
  /** Our changes to those weights, which are merged when the model is prepared. */
  adapter?: URL;
}

const adapter = (name: string): URL => new URL(`../adapters/${name}.safetensors`, import.meta.url);

/** It also holds the layers that read the encoder's output. */
export const CHOOSER_ADAPTER = adapter('chooser');

export const BUILT_IN_MODELS: ReadonlyMap<string, BuiltInModel> = new Map([
  [READING_MODEL, { base: READING_MODEL, revision: '751bff37182d3f1213fa05d7196b954e230abad9' }],
  [
    QUERY_MODEL,
    {
      base: 'sentence-transformers/all-MiniLM-L6-v2',
      revision: '1110a243fdf4706b3f48f1d95db1a4f5529b4d41',
      adapter: adapter('queries'),
    },
  ],
  [
    SMALL_RERANKING_MODEL,
    { base: SMALL_RERANKING_MODEL, revision: '81d1926f67cb8eee2c2be17ca9f793c7c3bd20cc' },
  ],
  [RERANKING_MODEL, { base: RERANKING_MODEL, revision: '233902d25c440f23af6f7d6e94d2946bac0bee0a' }],
  [
    JUDGING_MODEL,
    {
      base: 'cross-encoder/nli-MiniLM2-L6-H768',
      revision: 'b95119ce93d3e065de6214e38cd4a97b0f2f2c6d',
      adapter: adapter('judge'),
    },
  ],
  [
    CHOOSING_MODEL,
    {
      base: 'sentence-transformers/all-MiniLM-L12-v2',
      revision: 'a50ef00143b4d5391434df20ae11632588ac25be',
      adapter: CHOOSER_ADAPTER,
    },
  ],
]);
