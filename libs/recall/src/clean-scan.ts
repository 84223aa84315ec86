import { hash } from 'node:crypto';

const LENGTH = 22;

/** Says that this version of the scanner found no injection in this text. It fits no other text or version. */
export const cleanScanOf = (scanner: string, text: string): string =>
  hash('sha256', `${scanner}\n${text}`, 'base64url').slice(0, LENGTH);
