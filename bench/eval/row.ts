import type { Workspace } from '../../testing/index.js';
import type { Split } from './data.js';

export interface Figure {
  label: string;
  value: number;
  atLeast?: number;
  atMost?: number;
}

export interface RowContext {
  /** The owner of a workspace that is this row's alone. */
  api: Workspace;
  /** For cases that must not see each other. */
  newWorkspace(): Promise<Workspace>;
  split: Split;
  progress(done: number, total: number): void;
  /** Saves what Vouch answered in one case, so that it can be read behind the score. */
  keep(outcome: object): void;
}

/** One measurement, made through the public API. */
export interface EvalRow {
  name: string;
  run(context: RowContext): Promise<Figure[]>;
}

export const PATIENCE_MS = 600_000;

export const share = <Item>(items: Item[], counts: (item: Item) => boolean): number =>
  items.filter(counts).length / items.length;

export const mean = (values: number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;
