import { VouchError, type Priority } from '#contracts';
import { currentErrand, FairLine, PermanentFailure } from '#platform';
import type { Worker } from './inference-process.js';
import type { Outputs, Task } from './tasks.js';

export interface WorkerPoolOptions {
  startWorker: () => Worker;
  /** Workers that stay when idle. */
  resident: number;
  most: number;
  releaseAfterMs: number;
  /** A task is cut into steps of about this much text: what urgent work may have to wait for. */
  stepBytes: number;
  /** Told after each step whether its model loads. */
  onModel?: (model: Task['model'], loads: boolean) => void;
}

interface Step {
  task: Task;
  /** After this nobody waits for it. */
  deadline: number;
  resolve: (outputs: unknown[]) => void;
  reject: (error: Error) => void;
  isRepeat?: boolean;
}

/** A query is short, and its search answers from words alone if it is late, so it goes before all other work. */
type Rank = 'query' | Priority;

/** The small cross-encoder reads so fast that the usual steps would spend their time on the way to a worker. */
const speedOf = (task: Task): number => (task.kind === 'rerank' && task.isSmallModel ? 8 : 1);

const isPassages = (task: Task): boolean => task.kind === 'embed' && task.role === 'passage';

const rankOf = (task: Task, priority: Priority): Rank =>
  priority === 'interactive' && task.kind === 'embed' && task.role === 'query' ? 'query' : priority;

/** Of each rank and workspace. More than this would outlast the callers' deadlines. */
export const MOST_WAITING_STEPS = 400;

/** A queue in three ranks, in each of which workspaces take turns, over workers that start when there is work and stop when there is none. */
export class WorkerPool {
  private readonly waiting: Record<Rank, FairLine<Step>> = {
    query: new FairLine(),
    interactive: new FairLine(),
    background: new FairLine(),
  };
  private readonly workers = new Set<Worker>();
  /** Each with the timer that will release it. */
  private readonly free = new Map<Worker, NodeJS.Timeout>();
  /** What a new worker loads before it takes any work, by model. */
  private readonly warmUps = new Map<string, Task>();
  /** Steps that find out why another failed. They go first. */
  private readonly afterFailures: Step[] = [];
  private closed = false;

  constructor(private readonly options: WorkerPoolOptions) {}

  get isRunning(): boolean {
    return this.workers.size > 0;
  }

  get isIdle(): boolean {
    return this.free.size === this.workers.size;
  }

  async run<T extends Task>(task: T, priority: Priority): Promise<Outputs[T['kind']][]> {
    if (this.closed) throw stopping();
    const queue = this.waiting[rankOf(task, priority)];
    const { workspaceId = '', deadline: givesUpAt = Infinity } = currentErrand();
    // A passage's vector is cached, so even a late one serves the next try.
    const deadline = isPassages(task) ? Infinity : givesUpAt;
    if (queue.lengthOf(workspaceId) >= MOST_WAITING_STEPS) throw tooMuchWaiting();
    // A search waits for the last step of its reranking, so every free worker takes a part.
    const fewest = task.kind === 'rerank' ? this.free.size : 1;
    const results = stepsOf(task, this.options.stepBytes * speedOf(task), fewest).map(
      (part) =>
        new Promise<unknown[]>((resolve, reject) =>
          queue.add(workspaceId, { task: part, deadline, resolve, reject }),
        ),
    );
    this.dispatch();
    return (await Promise.all(results)).flat() as Outputs[T['kind']][];
  }

  close(): void {
    this.closed = true;
    for (const worker of this.workers) this.release(worker);
    for (let step = this.next(); step; step = this.next()) step.reject(stopping());
  }

  private get backlog(): number {
    const { query, interactive, background } = this.waiting;
    return this.afterFailures.length + query.length + interactive.length + background.length;
  }

  private next(): Step | undefined {
    if (this.afterFailures.length > 0) return this.afterFailures.shift();
    for (;;) {
      const step =
        this.waiting.query.take() ?? this.waiting.interactive.take() ?? this.waiting.background.take();
      if (!step || step.deadline > performance.now()) return step;
      step.reject(tooMuchWaiting());
    }
  }

  private dispatch(): void {
    // Oldest first, so that under a light load the later ones stay idle and are released.
    for (const worker of this.workers) {
      if (this.backlog === 0 || !this.free.has(worker)) continue;
      if (worker.alive) void this.work(worker);
      else this.release(worker);
    }
    if (this.backlog > 0 && !this.isRunning) void this.addWorker();
    if (this.backlog > 1 && this.workers.size < this.options.most) void this.addWorker();
  }

  private async addWorker(): Promise<void> {
    const helps = this.isRunning;
    const worker = this.options.startWorker();
    this.workers.add(worker);
    // A step should not wait for a model to load while another worker could take it.
    for (const task of helps ? this.warmUps.values() : []) await worker.run(task).catch(() => undefined);
    await this.work(worker);
  }

  private async work(worker: Worker): Promise<void> {
    clearTimeout(this.free.get(worker));
    this.free.delete(worker);
    for (let step = this.next(); step; step = worker.alive ? this.next() : undefined) {
      const { task } = step;
      try {
        step.resolve(await worker.run(task));
        this.warmUps.set(task.model.folder, warmUpFor(task));
        this.options.onModel?.(task.model, true);
      } catch (cause) {
        this.explain(step, cause);
      }
    }
    if (worker.alive) return this.rest(worker);
    this.release(worker);
    this.dispatch();
  }

  /**
   * A step that fails twice, on a model that loads, is at fault itself. Any other failure is an outage, as is that of
   * a search, which then does without the model.
   */
  private explain(step: Step, cause: unknown): void {
    const { task, reject } = step;
    const outage = new VouchError('unavailable', `The model ${task.model.id} did not run.`, { cause });
    const isSearch = task.kind === 'rerank' || (task.kind === 'embed' && task.role === 'query');
    if (this.closed || isSearch || task.inputs.length === 0) return reject(outage);
    if (step.isRepeat) {
      return reject(new PermanentFailure(`The model ${task.model.id} fails on this text.`, { cause }));
    }
    const repeat = () => {
      if (this.closed) return reject(outage);
      this.afterFailures.push({ ...step, isRepeat: true });
      this.dispatch();
    };
    const giveUp = () => {
      if (!this.closed) this.options.onModel?.(task.model, false);
      reject(outage);
    };
    this.afterFailures.push({ ...step, task: warmUpFor(task), resolve: repeat, reject: giveUp });
  }

  private rest(worker: Worker): void {
    const timer = setTimeout(() => {
      if ([...this.workers].indexOf(worker) >= this.options.resident) this.release(worker);
    }, this.options.releaseAfterMs);
    this.free.set(worker, timer.unref());
  }

  private release(worker: Worker): void {
    clearTimeout(this.free.get(worker));
    this.free.delete(worker);
    this.workers.delete(worker);
    worker.stop();
  }
}

const tooMuchWaiting = () =>
  new VouchError('unavailable', 'The models have too much work waiting. Try again shortly.');

const stopping = () => new VouchError('unavailable', 'The embedding service is stopping.');

const warmUpFor = (task: Task): Task => ({ ...task, inputs: [], ...('query' in task && { query: '' }) });

/** Even an empty text costs a run of the model. */
const BYTES_PER_RUN = 20;

function textOf(input: Task['inputs'][number]): string {
  if (typeof input === 'string') return input;
  return Array.isArray(input) ? input.flatMap(({ words }) => words).join(' ') : input.earlier + input.later;
}

export function bytesOf(task: Task): number[] {
  const shared = BYTES_PER_RUN + (task.kind === 'rerank' ? Buffer.byteLength(task.query) : 0);
  return task.inputs.map((input) => shared + Buffer.byteLength(textOf(input)));
}

/** Steps of about equal size, so that workers that share a task finish together. */
function stepsOf(task: Task, stepBytes: number, fewest: number): Task[] {
  const sizes = bytesOf(task);
  const total = sizes.reduce((sum, bytes) => sum + bytes, 0);
  const share = total / Math.max(fewest, Math.ceil(total / stepBytes));
  const starts = [0];
  let filled = 0;
  sizes.forEach((bytes, index) => {
    if (filled > 0 && filled + bytes / 2 > share) {
      starts.push(index);
      filled = 0;
    }
    filled += bytes;
  });
  return starts.map((start, at) => ({ ...task, inputs: task.inputs.slice(start, starts[at + 1]) }) as Task);
}
