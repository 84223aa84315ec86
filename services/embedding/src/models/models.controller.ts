import { Controller } from '@nestjs/common';
import { Answers, type Asked } from '#bus';
import {
  compareNotes,
  embedTexts,
  encodeVector,
  inferEntailment,
  markPassages,
  rerankPassages,
  type CallOutput,
  type Priority,
} from '#contracts';
import type { Pair, PairOdds } from '../runners/pair-judge.js';
import { Models } from './models.js';
import { firstPart, rerankByParts } from './rerank-parts.js';

@Controller()
export class ModelsController {
  constructor(private readonly models: Models) {}

  @Answers(embedTexts)
  async embed({ input }: Asked<typeof embedTexts>): Promise<CallOutput<typeof embedTexts>> {
    const role = input.calibrates ? input.role : 'passage';
    const embedder = this.models.embedderFor(input.model, role, input.indexed_models);
    const embeddings = await embedder.embed(input.texts, input.role, input.priority);
    const calibration = input.model === 'recall' ? await embedder.calibration(input.role) : undefined;
    return {
      model: embedder.model,
      calibration,
      writes_wait: input.model === 'recall' && !this.models.recall.current,
      vectors: embeddings.map(({ whole }) => encodeVector(whole)),
    };
  }

  @Answers(rerankPassages)
  async rerank({ input }: Asked<typeof rerankPassages>): Promise<CallOutput<typeof rerankPassages>> {
    const model = this.models.reranking[input.size].require();
    const logits = await rerankByParts(input.query, input.passages, (query, parts) =>
      this.models.inference.rerank(model, query, parts, input.size === 'small'),
    );
    return { logits };
  }

  @Answers(markPassages)
  async mark({ input }: Asked<typeof markPassages>): Promise<CallOutput<typeof markPassages>> {
    return { marks: await this.models.inference.mark(this.models.choosing.require(), input.passages) };
  }

  @Answers(compareNotes)
  async compare({ input }: Asked<typeof compareNotes>): Promise<CallOutput<typeof compareNotes>> {
    return { probabilities: await this.oddsOf(input.pairs, input.priority) };
  }

  @Answers(inferEntailment)
  async entail({ input }: Asked<typeof inferEntailment>): Promise<CallOutput<typeof inferEntailment>> {
    const pairs = input.pairs.map(({ premise, hypothesis }) => ({ earlier: premise, later: hypothesis }));
    const probabilities = (await this.oddsOf(pairs, input.priority)).map((odds) => ({
      entailment: odds.same,
      neutral: odds.both_hold + odds.completes,
      contradiction: odds.replaces,
    }));
    return { probabilities };
  }

  private oddsOf(pairs: Pair[], priority: Priority): Promise<PairOdds[]> {
    const openings = pairs.map(({ earlier, later }) => ({
      earlier: firstPart(earlier),
      later: firstPart(later),
    }));
    return this.models.inference.compare(this.models.judging.require(), openings, priority);
  }
}
