import { setImmediate as letOthersRun } from 'node:timers/promises';
import { Controller } from '@nestjs/common';
import { Answers, Calls, type Asked } from '#bus';
import {
  decodeVector,
  embedTexts,
  findNeighbours,
  VouchError,
  type Calibration,
  type CallOutput,
  type Probe,
} from '#contracts';
import { similarityOf } from '../dense/similarity.js';
import { IndexKeeper } from '../indexing/index-keeper.js';
import { StoredVectors } from '../indexing/stored-vectors.js';

const notWhole = () =>
  new VouchError('unavailable', 'The index is down or being rebuilt. Try again shortly.');

@Controller()
export class NeighboursController {
  /** Of passages, by model. A probe by id embeds nothing, and so need not wait for the embedding service. */
  private readonly calibrations = new Map<string, Calibration | undefined>();

  constructor(
    private readonly keeper: IndexKeeper,
    private readonly stored: StoredVectors,
    private readonly calls: Calls,
  ) {}

  @Answers(findNeighbours)
  async find({ input }: Asked<typeof findNeighbours>): Promise<CallOutput<typeof findNeighbours>> {
    const { synced } = this.keeper;
    if (!this.keeper.isSound) throw notWhole();
    if (!synced) return { neighbours: input.probes.map(() => []) };

    const vectors = await this.vectorsOf(input.probes, synced.model);
    const calibration = this.calibrations.get(synced.model);
    const neighbours = [];
    for (const [position, probe] of input.probes.entries()) {
      // The embedded index scans on this thread, and searches should not wait for a whole batch.
      await letOthersRun();
      const vector = vectors[position];
      const filter = {
        workspaceId: input.workspace_id,
        scopeIds: probe.scope_ids,
        subjectKeys: probe.subject_keys,
        sensitivities: probe.sensitivities,
        types: probe.types,
      };
      const hits = vector
        ? await this.keeper.watching(() => synced.index.nearest(vector, filter, input.limit + 1))
        : [];
      neighbours.push(
        hits
          .map(({ id, similarity }) => ({ memory_id: id, similarity: similarityOf(similarity, calibration) }))
          .filter(
            ({ memory_id, similarity }) =>
              memory_id !== probe.memory_id && similarity >= input.min_similarity,
          )
          .slice(0, input.limit),
      );
    }
    return { neighbours };
  }

  /** A memory that is hidden, erased or not embedded yet has no vector. */
  private async vectorsOf(probes: Probe[], model: string): Promise<(Float32Array | undefined)[]> {
    const ids = probes.flatMap((probe) => probe.memory_id ?? []);
    const texts = probes.flatMap((probe) => probe.text ?? []);
    const entries = ids.length > 0 ? await this.stored.entriesOf(model, ids) : [];
    const vectors = new Map(entries.map((entry) => [entry.id, entry.vectors[0]]));
    const embedded = texts.length > 0 || !this.calibrations.get(model) ? await this.embed(texts, model) : [];
    return probes.map(({ text, memory_id }) =>
      text === undefined ? vectors.get(memory_id ?? '') : embedded[texts.indexOf(text)],
    );
  }

  private async embed(texts: string[], model: string): Promise<Float32Array[]> {
    const request = { texts, role: 'passage', priority: 'interactive', model: 'recall' } as const;
    const answer = await this.calls.ask(embedTexts, request);
    if (answer.model !== model) throw notWhole();
    this.calibrations.set(model, answer.calibration);
    return answer.vectors.map(decodeVector);
  }
}
