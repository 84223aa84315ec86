export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be';

/** JSON starts with an ASCII character, so its first two bytes give UTF-16 away even without a mark. */
export function encodingOf([first, second]: Uint8Array): Encoding {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return 'utf-8';
}
