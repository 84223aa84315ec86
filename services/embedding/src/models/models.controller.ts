import { Controller } from '@nestjs/common';
import { Answers, type Asked } from '#bus';
import { embedTexts, encodeVector, inferEntailment, rerankPassages, type CallOutput } from '#contracts';
import { Models } from './models.js';
import { firstPart, rerankByParts } from './rerank-parts.js';

@Controller()
export class ModelsController {
  constructor(private readonly models: Models) {}

  @Answers(embedTexts)
  async embed({ input }: Asked<typeof embedTexts>): Promise<CallOutput<typeof embedTexts>> {
    const embedder = this.models.embedderFor(input.model, input.role);
    const embeddings = await embedder.embed(input.texts, input.role, input.priority);
    const calibration = input.model === 'recall' ? await embedder.calibration(input.role) : undefined;
    return {
      model: embedder.model,
      calibration,
      vectors: embeddings.map(({ whole }) => encodeVector(whole)),
    };
  }

  @Answers(rerankPassages)
  async rerank({ input }: Asked<typeof rerankPassages>): Promise<CallOutput<typeof rerankPassages>> {
    const model = this.models.reranking.require();
    const logits = await rerankByParts(input.query, input.passages, (query, parts) =>
      this.models.inference.rerank(model, query, parts),
    );
    return { logits };
  }

  @Answers(inferEntailment)
  async entail({ input }: Asked<typeof inferEntailment>): Promise<CallOutput<typeof inferEntailment>> {
    const model = this.models.entailment.require();
    const pairs = input.pairs.map(({ premise, hypothesis }) => ({
      premise: firstPart(premise),
      hypothesis: firstPart(hypothesis),
    }));
    return { probabilities: await this.models.inference.entail(model, pairs, input.priority) };
  }
}
