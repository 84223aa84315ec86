import { z } from 'zod';
import { readAdapted } from './merge-adapter.js';
import { ELEMENT, OnnxGraph } from './onnx-graph.js';
import { quantiseRows, transpose } from './quantise.js';
import { Safetensors, type Weights } from './safetensors.js';

const EncoderConfig = z.object({
  model_type: z.enum(['bert', 'roberta', 'xlm-roberta']),
  architectures: z.array(z.string()).default([]),
  torch_dtype: z.literal('float32').nullish(),
  dtype: z.literal('float32').nullish(),
  hidden_act: z.literal('gelu'),
  position_embedding_type: z.literal('absolute').optional(),
  num_hidden_layers: z.int(),
  num_attention_heads: z.int(),
  layer_norm_eps: z.number(),
  pad_token_id: z.int(),
});
type EncoderConfig = z.infer<typeof EncoderConfig>;

const TABLE_LIMIT = 127;
// Processors without VNNI add two products in 16 bits, which larger weights would overflow.
const MATRIX_LIMIT = 64;

export const isConvertible = (config: unknown): boolean => EncoderConfig.safeParse(config).success;

/** Turns a BERT or RoBERTa checkpoint, bare or with a classification head, into an int8 ONNX model. */
export async function convertEncoder(
  config: unknown,
  weightsPath: string,
  adapterPath?: URL,
): Promise<Uint8Array> {
  const base = await Safetensors.open(weightsPath);
  let adapter: Safetensors | undefined;
  try {
    adapter = adapterPath && (await Safetensors.open(adapterPath));
    return await new EncoderBuilder(EncoderConfig.parse(config), (name) =>
      readAdapted(name, base, adapter),
    ).build();
  } finally {
    await Promise.all([base.close(), adapter?.close()]);
  }
}

class EncoderBuilder {
  private readonly graph = new OnnxGraph();

  constructor(
    private readonly config: EncoderConfig,
    private readonly read: (name: string) => Promise<Weights>,
  ) {}

  private get isBert(): boolean {
    return this.config.model_type === 'bert';
  }

  async build(): Promise<Uint8Array> {
    const { graph, config } = this;
    const classifies = config.architectures.some((name) => name.endsWith('ForSequenceClassification'));
    const attentionMask = graph.tokenInput('attention_mask');
    const mask = graph.standard('Cast', [attentionMask], { to: ELEMENT.int32 });

    let states = await this.embeddings(attentionMask);
    for (let index = 0; index < config.num_hidden_layers; index++) {
      // A classifier reads the first token only, so its last layer need not compute the others.
      const firstOnly = classifies && index === config.num_hidden_layers - 1;
      const wanted = firstOnly
        ? graph.standard('Gather', [states, graph.integer(0, [1])], { axis: 1 })
        : states;
      states = await this.layer(`encoder.layer.${index}`, wanted, states, mask);
    }

    if (classifies) graph.output('logits', await this.head(states), ['batch', 'labels']);
    else graph.output('last_hidden_state', states, ['batch', 'tokens', 'width']);
    return graph.encode();
  }

  private async embeddings(attentionMask: string): Promise<string> {
    const { graph } = this;
    const counted = graph.standard('CumSum', [attentionMask, graph.integer(1)]);
    // BERT counts positions from 0, RoBERTa from after its padding id.
    const positions = graph.standard('Add', [
      counted,
      graph.integer(this.isBert ? -1 : this.config.pad_token_id),
    ]);
    const segments = this.isBert ? graph.tokenInput('token_type_ids') : graph.integer(0);
    const placement = graph.standard('Add', [
      graph.standard('Gather', [await this.exact('embeddings.position_embeddings.weight'), positions]),
      graph.standard('Gather', [await this.exact('embeddings.token_type_embeddings.weight'), segments]),
    ]);
    return this.addAndNormalise('embeddings', await this.words(graph.tokenInput('input_ids')), placement);
  }

  private async words(ids: string): Promise<string> {
    const { graph } = this;
    const table = quantiseRows(await this.read('embeddings.word_embeddings.weight'), TABLE_LIMIT);
    const rounded = graph.standard('Gather', [
      graph.constant(table.values, [table.rows, table.columns]),
      ids,
    ]);
    const scales = graph.standard('Gather', [graph.constant(table.scales, [table.rows, 1]), ids]);
    return graph.standard('Mul', [graph.standard('Cast', [rounded], { to: ELEMENT.float }), scales]);
  }

  private async layer(name: string, wanted: string, states: string, mask: string): Promise<string> {
    const query = await this.linear(`${name}.attention.self.query`, wanted);
    const key = await this.linear(`${name}.attention.self.key`, states);
    const value = await this.linear(`${name}.attention.self.value`, states);
    const context = this.graph.fused('MultiHeadAttention', [query, key, value, '', mask], {
      num_heads: this.config.num_attention_heads,
    });
    const projected = await this.linear(`${name}.attention.output.dense`, context);
    const attended = await this.addAndNormalise(`${name}.attention.output`, projected, wanted);
    const widened = this.graph.fused('Gelu', [await this.linear(`${name}.intermediate.dense`, attended)]);
    return this.addAndNormalise(
      `${name}.output`,
      await this.linear(`${name}.output.dense`, widened),
      attended,
    );
  }

  private async head(firstToken: string): Promise<string> {
    const [pooler, classifier] = this.isBert
      ? ['pooler.dense', 'classifier']
      : ['classifier.dense', 'classifier.out_proj'];
    const pooled = await this.exactLinear(pooler, this.graph.standard('Flatten', [firstToken]));
    return this.exactLinear(classifier, this.graph.standard('Tanh', [pooled]));
  }

  private async linear(name: string, input: string): Promise<string> {
    const { graph } = this;
    const matrix = quantiseRows(await this.read(`${name}.weight`), MATRIX_LIMIT);
    const weight = graph.constant(transpose(matrix), [matrix.columns, matrix.rows]);
    const bias = await this.exact(`${name}.bias`);
    return graph.fused('DynamicQuantizeMatMul', [input, weight, graph.constant(matrix.scales), '', bias]);
  }

  private async exactLinear(name: string, input: string): Promise<string> {
    const inputs = [input, await this.exact(`${name}.weight`), await this.exact(`${name}.bias`)];
    return this.graph.standard('Gemm', inputs, { transB: 1 });
  }

  private async addAndNormalise(name: string, input: string, residual: string): Promise<string> {
    const gain = await this.exact(`${name}.LayerNorm.weight`);
    const bias = await this.exact(`${name}.LayerNorm.bias`);
    const sum = this.graph.standard('Add', [input, residual]);
    return this.graph.standard('LayerNormalization', [sum, gain, bias], {
      epsilon: { float: this.config.layer_norm_eps },
    });
  }

  private async exact(name: string): Promise<string> {
    const { values, shape } = await this.read(name);
    return this.graph.constant(values, shape);
  }
}
