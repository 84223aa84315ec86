import { availableParallelism } from 'node:os';
import type { Passage, Priority, SentenceMarks } from '#contracts';
import type { Log } from '#platform';
import type { Role } from '../runners/embedder.js';
import type { Pair, PairOdds } from '../runners/pair-judge.js';
import type { StoredModel } from '../store/model-store.js';
import { InferenceProcess } from './inference-process.js';
import { bytesOf, WorkerPool } from './worker-pool.js';

/** Each takes up to 200 MB. Beyond this, add replicas. */
const MOST_PROCESSES_PER_POOL = 2;
const BACKGROUND_NICENESS = 10;
const SMALL_TASK_BYTES = 2000;

/** Runs the local models in three pools, so that a search never waits behind an import. */
export class Inference {
  private readonly most = Math.min(availableParallelism(), MOST_PROCESSES_PER_POOL);
  private readonly broken = new Set<string>();

  private readonly noteModel = ({ id }: StoredModel, loads: boolean) => {
    if (!loads && !this.broken.has(id)) {
      this.log?.warn('A model does not load. Delete its folder and restart, or free memory', { model: id });
    }
    if (loads) this.broken.delete(id);
    else this.broken.add(id);
  };

  private readonly recall = new WorkerPool({
    startWorker: () => new InferenceProcess(0),
    resident: 1,
    most: this.most,
    releaseAfterMs: 60_000,
    stepBytes: 400,
    onModel: this.noteModel,
  });

  private readonly bulk = new WorkerPool({
    startWorker: () => new InferenceProcess(BACKGROUND_NICENESS),
    resident: 0,
    most: this.most,
    releaseAfterMs: 15_000,
    stepBytes: 2000,
    onModel: this.noteModel,
  });

  private readonly judging = new WorkerPool({
    startWorker: () => new InferenceProcess(BACKGROUND_NICENESS),
    resident: 0,
    most: this.most,
    releaseAfterMs: 30_000,
    stepBytes: 400,
    onModel: this.noteModel,
  });

  constructor(private readonly log?: Log) {}

  get doAllLoad(): boolean {
    return this.broken.size === 0;
  }

  embed(model: StoredModel, inputs: string[], role: Role, priority: Priority): Promise<Float32Array[]> {
    const task = { kind: 'embed', model, role, inputs } as const;
    const isSmall = bytesOf(task).reduce((sum, bytes) => sum + bytes, 0) <= SMALL_TASK_BYTES;
    // A lone note is not worth starting a process for.
    const mayBorrow = priority === 'interactive' || (this.recall.isIdle && !this.bulk.isRunning);
    return (isSmall && mayBorrow ? this.recall : this.bulk).run(task, priority);
  }

  rerank(model: StoredModel, query: string, inputs: string[], isSmallModel = false): Promise<number[]> {
    return this.recall.run({ kind: 'rerank', model, query, inputs, isSmallModel }, 'interactive');
  }

  compare(model: StoredModel, inputs: Pair[], priority: Priority): Promise<PairOdds[]> {
    return this.judging.run({ kind: 'compare', model, inputs }, priority);
  }

  mark(model: StoredModel, inputs: Passage[]): Promise<SentenceMarks[][]> {
    return this.bulk.run({ kind: 'mark', model, inputs }, 'background');
  }

  close(): void {
    for (const pool of [this.recall, this.bulk, this.judging]) pool.close();
  }
}
