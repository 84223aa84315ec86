import { VouchError } from '#contracts';
import { excessIn } from '#text';

export const LARGEST_BODY_BYTES = 20 * 1024 * 1024;
const DEEPEST = 64;
export const MOST_VALUES = 250_000;

export const tooManyValues = () =>
  new VouchError('too_large', 'The request holds more than 250,000 values. Send it in parts.');

export type Fields = Record<string, unknown>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function refuseOversizedStructure(text: string): void {
  const excess = excessIn(text, { depth: DEEPEST, values: MOST_VALUES });
  if (excess === 'depth')
    throw new VouchError('invalid_request', `The JSON is nested more than ${DEEPEST} levels deep.`);
  if (excess) throw tooManyValues();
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
