import { MemoryType, type Passage, type SentenceMarks } from '#contracts';
import { Safetensors, type Weights } from '../conversion/safetensors.js';
import { CHOOSER_ADAPTER } from '../store/built-in-models.js';
import type { StoredModel } from '../store/model-store.js';
import { layOut, type Span } from './chooser-input.js';
import { Encoder } from './encoder.js';

/** The layers of `Heads` in training/chooser/model.py, which says what each is for. */
const HEADS = ['sentence', 'sentence_bias', 'grams', 'edges', 'asking', 'offering', 'distance'] as const;
type Heads = Record<(typeof HEADS)[number], Float32Array[]>;

/** Cutting off a word that matters costs more than keeping one that does not. */
const CHANCE_OF_CUTTING_TOO_MUCH = 0.15;

const rowsOf = ({ shape: [rows = 0, columns = 1], values }: Weights): Float32Array[] =>
  Array.from({ length: rows }, (_, row) => values.subarray(row * columns, (row + 1) * columns));

function dot(one: ArrayLike<number>, other: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < one.length; at++) sum += (one[at] ?? 0) * (other[at] ?? 0);
  return sum;
}

const times = (matrix: Float32Array[], vector: ArrayLike<number>): number[] =>
  matrix.map((row) => dot(row, vector));

function meanOf(states: Float32Array[], [start, end]: Span): Float32Array {
  const mean = new Float32Array(states[0]?.length ?? 0);
  for (const state of states.slice(start, end)) {
    for (let at = 0; at < mean.length; at++) mean[at] = (mean[at] ?? 0) + (state[at] ?? 0) / (end - start);
  }
  return mean;
}

const highest = (logits: number[]): number => logits.indexOf(Math.max(...logits));

/** How many words can go from the front, given how likely each is to be the first that counts. */
function droppable(logits: number[]): number {
  const most = Math.max(...logits);
  const odds = logits.map((logit) => Math.exp(logit - most));
  let allowed = CHANCE_OF_CUTTING_TOO_MUCH * odds.reduce((sum, value) => sum + value);
  return odds.findIndex((value) => (allowed -= value) < 0);
}

/** Reads sentences among their neighbours, and marks what is worth remembering. It never writes a word. */
export class Chooser {
  private constructor(
    private readonly encoder: Encoder,
    private readonly heads: Heads,
  ) {}

  static async load(model: StoredModel): Promise<Chooser> {
    const adapter = await Safetensors.open(CHOOSER_ADAPTER);
    try {
      const heads = HEADS.map(async (name) => [name, rowsOf(await adapter.read(`heads.${name}`))] as const);
      const loaded = Object.fromEntries(await Promise.all(heads)) as Heads;
      return new Chooser(await Encoder.load(model, 'AutoModel'), loaded);
    } finally {
      await adapter.close();
    }
  }

  async mark(passages: Passage[]): Promise<SentenceMarks[][]> {
    const marks: SentenceMarks[][] = [];
    for (const passage of passages) marks.push(await this.markOne(passage));
    return marks;
  }

  private async markOne(passage: Passage): Promise<SentenceMarks[]> {
    const { heads } = this;
    const { tokens, segments, sentences } = layOut(passage, this.encoder.tokensOf);
    const states = await this.encoder.readTokens(tokens, segments);
    const offers = sentences.map(({ span }) => times(heads.offering, meanOf(states, span)));

    return sentences.map(({ span, words, grams, mayLeanOn }, own) => {
      const vector = meanOf(states, span);
      const [keep = 0, alone = 0, ...types] = this.sentenceLogits(vector, grams);
      const edges = words.map((word) => times(heads.edges, meanOf(states, word)));
      const first = droppable(edges.map(([opens = 0]) => opens));
      const fromEnd = droppable(
        edges
          .slice(first)
          .map(([, closes = 0]) => closes)
          .reverse(),
      );

      const need = times(heads.asking, vector);
      const supports = offers.map((offer, other) => {
        if (!mayLeanOn[other]) return -Infinity;
        return other === own ? alone : dot(need, offer) + this.nearness(other - own);
      });
      const support = mayLeanOn.includes(true) ? highest(supports) : own;
      return {
        keep: 1 / (1 + Math.exp(-keep)),
        type: MemoryType.options[highest(types)] ?? 'fact',
        first_word: first,
        last_word: words.length - 1 - fromEnd,
        support: support === own ? null : support,
      };
    });
  }

  private sentenceLogits(vector: Float32Array, grams: number[]): number[] {
    const { heads } = this;
    return times(heads.sentence, vector).map((logit, output) => {
      const ofGrams = grams.reduce((sum, gram) => sum + (heads.grams[gram]?.[output] ?? 0), 0);
      return logit + (heads.sentence_bias[output]?.[0] ?? 0) + ofGrams / Math.sqrt(grams.length || 1);
    });
  }

  private nearness(distance: number): number {
    const reach = (this.heads.distance.length - 1) / 2;
    return this.heads.distance[reach + Math.min(Math.max(distance, -reach), reach)]?.[0] ?? 0;
  }
}
