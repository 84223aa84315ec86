import { VouchError } from '#contracts';

export const LARGEST_BODY_BYTES = 20 * 1024 * 1024;
const DEEPEST = 64;
export const MOST_VALUES = 250_000;

export const tooManyValues = () =>
  new VouchError('too_large', 'The request holds more than 250,000 values. Send it in parts.');

export type Fields = Record<string, unknown>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

/** Where the string that opens at `start` closes. It jumps from quote to quote, as most of a large body is text. */
function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end !== -1; end = text.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(end - 1 - backslashes) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return text.length;
}

/** Runs before parsing, because 20 MB of brackets would take gigabytes as objects. */
function refuseOversizedStructure(text: string): void {
  let depth = 0;
  let values = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = endOfString(text, at);
    else if (code === CLOSE_LIST || code === CLOSE_OBJECT) depth--;
    else if (code === OPEN_LIST || code === OPEN_OBJECT || code === COMMA) {
      if (code !== COMMA && ++depth > DEEPEST)
        throw new VouchError('invalid_request', `The JSON is nested more than ${DEEPEST} levels deep.`);
      if (++values > MOST_VALUES) throw tooManyValues();
    }
  }
}

const hasPrototypeKey = (value: unknown): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (Object.hasOwn(value, '__proto__') || Object.values(value).some(hasPrototypeKey));

/** JSON opens with a byte order mark or an ASCII character, so two bytes settle this (RFC 4627, section 3). */
export function encodingOfJson([first, second]: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return 'utf-8';
}

/** Parses untrusted JSON. Its errors give a position and never quote the text. */
export function parseJson(text: string): unknown {
  refuseOversizedStructure(text);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const position = / at position \d+/.exec(String(error))?.[0] ?? '';
    throw new VouchError('invalid_request', `The request is not valid JSON${position}.`);
  }
  if (hasPrototypeKey(value))
    throw new VouchError('invalid_request', '__proto__: not allowed as a field name.');
  return value;
}
