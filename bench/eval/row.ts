import type { Workspace } from '../../testing/index.js';

export interface Figure {
  label: string;
  value: number;
  atLeast?: number;
  atMost?: number;
}

export interface RowContext {
  /** The owner of a workspace that is this row's alone. */
  api: Workspace;
  progress(done: number, total: number): void;
}

/** One measurement, made through the public API. */
export interface EvalRow {
  name: string;
  run(context: RowContext): Promise<Figure[]>;
}

export const PATIENCE_MS = 600_000;

export const share = <Item>(items: Item[], counts: (item: Item) => boolean): number =>
  items.filter(counts).length / items.length;
