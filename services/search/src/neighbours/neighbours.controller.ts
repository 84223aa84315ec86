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
import type { SyncedIndex } from '../indexing/synced-index.js';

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
    if (!this.keeper.isSound) throw notWhole();
    const { active } = this.keeper;
    if (!active) return { neighbours: input.probes.map(() => []) };

    const { synced, vectors } = await this.vectorsOf(input.probes, active);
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
  private async vectorsOf(probes: Probe[], active: SyncedIndex) {
    const ids = probes.flatMap((probe) => probe.memory_id ?? []);
    const texts = probes.flatMap((probe) => probe.text ?? []);
    const mustAsk = texts.length > 0 || this.keeper.isChangingModel || !this.calibrations.get(active.model);
    const { synced, embedded } = mustAsk ? await this.embed(texts) : { synced: active, embedded: [] };
    const entries = ids.length > 0 ? await this.stored.entriesOf(synced.model, ids) : [];
    const byId = new Map(entries.map((entry) => [entry.id, entry.vectors[0]]));
    const vectors = probes.map(({ text, memory_id }) =>
      text === undefined ? byId.get(memory_id ?? '') : embedded[texts.indexOf(text)],
    );
    return { synced, vectors };
  }

  /** During a change of model, the one that answers decides which index is read. */
  private async embed(texts: string[]): Promise<{ synced: SyncedIndex; embedded: Float32Array[] }> {
    const request = { texts, role: 'passage', priority: 'interactive', model: 'recall' } as const;
    const answer = await this.calls.ask(embedTexts, { ...request, indexed_models: this.keeper.models });
    const synced = this.keeper.indexOf(answer.model);
    if (!synced) throw notWhole();
    this.calibrations.set(answer.model, answer.calibration);
    return { synced, embedded: answer.vectors.map(decodeVector) };
  }
}
