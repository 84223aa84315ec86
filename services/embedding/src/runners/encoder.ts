import type { PreTrainedModel, PreTrainedTokenizer, Tensor } from '@huggingface/transformers';
import type { StoredModel } from '../store/model-store.js';

export const MAX_TOKENS = 512;

const SESSION = {
  intraOpNumThreads: 1,
  interOpNumThreads: 1,
  // The fused operator takes four times as long as the two that it would replace.
  extra: { optimization: { disable_specified_optimizers: 'SkipLayerNormFusion' } },
};

type Output = 'last_hidden_state' | 'logits';

/**
 * A tokenizer and its model. It reads one input at a time on one thread: on a CPU that is as fast as a
 * batch, wastes nothing on padding, and keeps int8 rounding from making a result depend on its company.
 */
export class Encoder {
  private constructor(
    private readonly tokenizer: PreTrainedTokenizer,
    private readonly model: PreTrainedModel,
  ) {}

  static async load(
    { folder }: StoredModel,
    kind: 'AutoModel' | 'AutoModelForSequenceClassification',
  ): Promise<Encoder> {
    const transformers = await import('@huggingface/transformers');
    transformers.env.allowRemoteModels = false;
    transformers.env.useFSCache = false;
    const tokenizer = await transformers.AutoTokenizer.from_pretrained(folder);
    const model = await transformers[kind].from_pretrained(folder, {
      // This picks the file name, model.onnx, whatever the precision inside.
      dtype: 'fp32',
      session_options: SESSION,
    });
    return new Encoder(tokenizer, model);
  }

  async read(output: Output, text: string, second?: string) {
    // The tokenizer takes an empty second text for none at all.
    const pair = second === undefined ? {} : { text_pair: second || ' ' };
    return this.run(output, this.tokenizer(text, { ...pair, truncation: true, max_length: MAX_TOKENS }));
  }

  readonly tokensOf = (text: string): number[] => this.tokenizer.encode(text, { add_special_tokens: false });

  /** For input that the caller has laid out itself. Gives the state of each token. */
  async readTokens(tokens: number[], segments: number[]): Promise<Float32Array[]> {
    const { Tensor } = await import('@huggingface/transformers');
    const row = (values: number[]) =>
      new Tensor('int64', BigInt64Array.from(values, BigInt), [1, values.length]);
    const { values, width } = await this.run('last_hidden_state', {
      input_ids: row(tokens),
      token_type_ids: row(segments),
      attention_mask: row(tokens.map(() => 1)),
    });
    return tokens.map((_, at) => values.subarray(at * width, (at + 1) * width));
  }

  private async run(output: Output, inputs: object) {
    const tensor = ((await this.model(inputs)) as Record<string, Tensor | undefined>)[output];
    if (!tensor) throw new Error(`The model has no output named ${output}.`);
    return { values: tensor.data as Float32Array, width: tensor.dims.at(-1) ?? 0 };
  }
}
