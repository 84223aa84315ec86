// A BERT small enough to make up in a test, and its arithmetic written out plainly as a reference.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const WORDS = ['[PAD]', '[UNK]', '[CLS]', '[SEP]', 'query', 'passage', ':', 'red', 'green', 'blue'];
const WIDTH = 32;
const HEADS = 2;
const LAYERS = 2;
const range = (length) => [...Array(length).keys()];

function makeWeights(seed) {
  let state = seed;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647 - 0.5;
  const matrix = (rows, columns) => range(rows).map(() => range(columns).map(random));
  const weights = {};
  const linear = (name, outputs = WIDTH, inputs = WIDTH) => {
    weights[`${name}.weight`] = matrix(outputs, inputs).map((row) => row.map((value) => value * 0.7));
    weights[`${name}.bias`] = range(outputs).map(random);
  };
  const norm = (name) => {
    weights[`${name}.LayerNorm.weight`] = range(WIDTH).map(() => 1 + random());
    weights[`${name}.LayerNorm.bias`] = range(WIDTH).map(() => random() / 2);
  };
  for (const table of ['word', 'position', 'token_type']) {
    weights[`embeddings.${table}_embeddings.weight`] = matrix(
      table === 'position' ? 512 : WORDS.length,
      WIDTH,
    );
  }
  norm('embeddings');
  for (const layer of range(LAYERS).map((index) => `encoder.layer.${index}`)) {
    for (const part of ['self.query', 'self.key', 'self.value', 'output.dense'])
      linear(`${layer}.attention.${part}`);
    linear(`${layer}.intermediate.dense`, 2 * WIDTH);
    linear(`${layer}.output.dense`, WIDTH, 2 * WIDTH);
    norm(`${layer}.attention.output`);
    norm(`${layer}.output`);
  }
  return weights;
}

function toSafetensors(weights) {
  const header = {};
  const tensors = [];
  let end = 0;
  for (const [name, values] of Object.entries(weights)) {
    const bytes = Buffer.from(Float32Array.from(values.flat()).buffer);
    const shape = Array.isArray(values[0]) ? [values.length, values[0].length] : [values.length];
    header[name] = { dtype: 'F32', shape, data_offsets: [end, (end += bytes.length)] };
    tensors.push(bytes);
  }
  const json = Buffer.from(JSON.stringify(header));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer), json, ...tensors]);
}

/** The model's files by name. Another seed gives other weights. */
export function tinyModelFiles({ seed = 1, type = 'bert' } = {}) {
  const vocab = Object.fromEntries(WORDS.map((word, id) => [word, id]));
  return {
    'config.json': JSON.stringify({
      model_type: type,
      hidden_act: 'gelu',
      num_hidden_layers: LAYERS,
      num_attention_heads: HEADS,
      layer_norm_eps: 1e-12,
      pad_token_id: type === 'bert' ? 0 : 1,
    }),
    'tokenizer_config.json': JSON.stringify({ tokenizer_class: 'BertTokenizer', model_max_length: 512 }),
    'tokenizer.json': JSON.stringify({
      added_tokens: [],
      normalizer: { type: 'Lowercase' },
      pre_tokenizer: { type: 'BertPreTokenizer' },
      post_processor: { type: 'BertProcessing', cls: ['[CLS]', 2], sep: ['[SEP]', 3] },
      decoder: null,
      model: { type: 'WordPiece', unk_token: '[UNK]', continuing_subword_prefix: '##', vocab },
    }),
    'model.safetensors': toSafetensors(makeWeights(seed)),
  };
}

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
export const cosine = (a, b) => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
export const sumOf = (rows) => rows[0].map((_, at) => rows.reduce((sum, row) => sum + row[at], 0));
const gelu = (x) => (x / 2) * (1 + Math.tanh(Math.sqrt(2 / Math.PI) * (x + 0.044715 * x ** 3)));

/** The last layer's state for each token of `words`, in full precision. */
export function referenceStates(words, { firstPosition = 0 } = {}) {
  const weights = makeWeights(1);
  const linear = (name, state) =>
    weights[`${name}.weight`].map((row, at) => dot(row, state) + weights[`${name}.bias`][at]);
  const normalised = (name, ...terms) => {
    const sum = sumOf(terms);
    const centred = sum.map((value) => value - sum.reduce((a, b) => a + b) / WIDTH);
    const spread = Math.sqrt(dot(centred, centred) / WIDTH);
    const [gain, bias] = [weights[`${name}.LayerNorm.weight`], weights[`${name}.LayerNorm.bias`]];
    return centred.map((value, at) => (value / spread) * gain[at] + bias[at]);
  };
  const attend = (name, state, states) =>
    range(HEADS).flatMap((head) => {
      const size = WIDTH / HEADS;
      const of = (part, from) => linear(`${name}.${part}`, from).slice(head * size, (head + 1) * size);
      const odds = states.map((other) =>
        Math.exp(dot(of('query', state), of('key', other)) / Math.sqrt(size)),
      );
      const total = odds.reduce((a, b) => a + b);
      return sumOf(states.map((other, at) => of('value', other).map((value) => (value * odds[at]) / total)));
    });

  const row = (table, index) => weights[`embeddings.${table}_embeddings.weight`][index];
  let states = ['[CLS]', ...words, '[SEP]'].map((word, at) =>
    normalised(
      'embeddings',
      row('word', WORDS.indexOf(word)),
      row('position', firstPosition + at),
      row('token_type', 0),
    ),
  );
  for (const layer of range(LAYERS).map((index) => `encoder.layer.${index}`)) {
    states = states.map((state, _, all) => {
      const context = linear(
        `${layer}.attention.output.dense`,
        attend(`${layer}.attention.self`, state, all),
      );
      const attended = normalised(`${layer}.attention.output`, context, state);
      const widened = linear(`${layer}.intermediate.dense`, attended).map(gelu);
      return normalised(`${layer}.output`, linear(`${layer}.output.dense`, widened), attended);
    });
  }
  return states;
}
