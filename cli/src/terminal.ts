import { stripVTControlCharacters } from 'node:util';

/** Text that cannot move the cursor, change colours or start a new line. */
export const oneLine = (text: string): string =>
  stripVTControlCharacters(text)
    .replace(/\s*\p{Cc}[\s\p{Cc}]*/gu, ' ')
    .trim();

export function messageOf(error: unknown): string {
  // A refused connection to a name with several addresses has no message of its own.
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);
  return oneLine(error instanceof Error ? error.message : String(error));
}

/** For progress and warnings, which stay out of the way of a command's output. */
export function notice(message: string): void {
  console.error(oneLine(message));
}
