import type { DateOrder } from './time.js';

/** What the readers of one file share, and what they find beside its text. */
export interface Reading {
  /** Given by the sender or shown by the file, and never guessed. */
  dateOrder?: DateOrder;
  /** What is not extracted, but can still mark the source. */
  margins: string[];
  warnings: string[];
}

export const newReading = (dateOrder?: DateOrder): Reading => ({ dateOrder, margins: [], warnings: [] });

const MOST_LISTED = 10;

/** "a, b and 3 more", for a warning. */
export function listed(names: string[]): string {
  const more = names.length > MOST_LISTED ? [`${names.length - MOST_LISTED} more`] : [];
  return new Intl.ListFormat('en-GB').format([...names.slice(0, MOST_LISTED), ...more]);
}
