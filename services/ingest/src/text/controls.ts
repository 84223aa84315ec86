/* eslint-disable no-control-regex -- these patterns find them */
const TERMINAL_ESCAPE = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[()][\w]|[=>])/g;
const CONTROL = /[\0-\x08\x0e-\x1f\x7f-\x9f\ufeff]/g;

/** Postgres cannot store NUL, and no quote should carry a terminal escape to a reviewer's screen. */
export const withoutControls = (text: string): string =>
  text.replace(TERMINAL_ESCAPE, '').replace(CONTROL, '').toWellFormed();

/** A name, title or id from a file, as one short line. */
export const singleLine = (text: string | null | undefined, longest = 200): string | undefined =>
  withoutControls(text?.slice(0, longest) ?? '')
    .normalize()
    .replace(/\s+/g, ' ')
    .trim() || undefined;

/** For matching labels and headers in text that was copied from a web page. It keeps the length. */
export const withPlainSpaces = (text: string): string => text.replace(/\p{Zs}/gu, ' ');

export function looksBinary(text: string): boolean {
  const sample = text.slice(0, 64 * 1024);
  // Escapes do not count, as terminal logs are full of them.
  const controls = sample.match(/[\0-\x08\x0e-\x1a\x1c-\x1f\ufffd]/g) ?? [];
  return controls.length > 3 + sample.length / 25;
}
