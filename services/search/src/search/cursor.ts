import { z } from 'zod';
import { TimeInput, type MemoryRow } from '#contracts';
import { decodeCursor, encodeCursor } from '#platform';
import type { Position } from '../retrieval/memories.js';
import type { Seen } from '../retrieval/retriever.js';

/** The end of an id is random, and this much of it tells the results of one search apart. */
const MARK_LENGTH = 10;
const MOST_SEEN = 1000;

const Marks = z
  .string()
  .regex(/^[0-9a-f]+$/)
  .max(MARK_LENGTH * MOST_SEEN);
const ListPosition = z.object({ at: TimeInput, seq: z.int() });

/** A ranking shifts with every write, so its cursor lists what was served instead of counting it. */
export class Served implements Seen {
  private readonly marks: Set<string>;

  constructor(cursor: string | undefined) {
    this.marks = new Set(decodeCursor(Marks, cursor)?.match(new RegExp(`.{${MARK_LENGTH}}`, 'g')));
  }

  get size(): number {
    return this.marks.size;
  }

  has(id: string): boolean {
    return this.marks.has(id.slice(-MARK_LENGTH));
  }

  cursorAfter(rows: MemoryRow[]): string | null {
    const marks = [...this.marks, ...rows.map(({ id }) => id.slice(-MARK_LENGTH))];
    return marks.length < MOST_SEEN ? encodeCursor(marks.join('')) : null;
  }
}

export const positionIn = (cursor: string | undefined): Position | undefined =>
  decodeCursor(ListPosition, cursor);

export const cursorAt = ({ occurred_at, seq }: MemoryRow): string => encodeCursor({ at: occurred_at, seq });
