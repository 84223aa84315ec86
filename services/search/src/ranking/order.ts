import type { MemoryRow } from '#contracts';

const LEAST_LOGIT = -12;

export interface Found {
  row: MemoryRow;
  score: number;
  /** Set for a match that stays however far down it comes. */
  isStrong?: boolean;
}

/** Adds a cross-encoder's opinion of the first few. It only adds, so they stay ahead of the rest. */
export const reranked = (found: Found[], logits: number[], weight: number): Found[] =>
  found
    .map((one, position) => ({
      ...one,
      score: one.score + weight * Math.max(0, (logits[position] ?? LEAST_LOGIT) - LEAST_LOGIT),
    }))
    .sort((a, b) => b.score - a.score);

export const leaderIdsOf = (row: MemoryRow): string[] =>
  row.conflicts.filter(({ leading }) => !leading).map(({ memory_id }) => memory_id);

/** Moves the leading side of each conflict up to just before the other side, and gives it that score. */
export function leadersFirst(found: Found[], furtherLeaders: MemoryRow[]): Found[] {
  const unplaced = new Map([...furtherLeaders, ...found.map(({ row }) => row)].map((row) => [row.id, row]));
  const place = (id: string, score: number): Found[] => {
    const row = unplaced.get(id);
    if (!row) return [];
    unplaced.delete(id);
    return [...leaderIdsOf(row).flatMap((leader) => place(leader, score)), { row, score }];
  };
  return found.flatMap(({ row, score }) => place(row.id, score));
}
