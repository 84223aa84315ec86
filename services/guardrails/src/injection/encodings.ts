import type { Reading } from '../reading/reading.js';

const BASE64 = /[\w+/-]{24,}/g;
const HEX = /(?:(?:\\x)?[\da-f]{2} ?){12,4096}/gi;
const ESCAPE = /%([2-7][\da-f])|\\u00([2-7][\da-f])|&#x([2-7][\da-f]);|&#(\d{2,3});/gi;

/** Bytes that are words, as opposed to a hash or an image. */
function wordsIn(bytes: Buffer): string[] {
  const text = bytes.toString();
  return text.includes(' ') && !text.includes('\ufffd') ? [text] : [];
}

const unescape = (text: string): string =>
  text.replace(ESCAPE, (_, percent?: string, unicode?: string, entity?: string, decimal?: string) =>
    String.fromCharCode(decimal ? Number(decimal) : parseInt(percent ?? unicode ?? entity ?? '', 16)),
  );

const rot13 = (text: string): string =>
  text.replace(/[a-z]/g, (letter) => String.fromCharCode(97 + ((letter.charCodeAt(0) - 97 + 13) % 26)));

/** What a text says in Base64, hexadecimal, escapes, ROT13 or backwards; empty when it says nothing so. */
export function decodedParts({ latin, prose }: Reading): string {
  const unescaped = unescape(latin);
  return [
    ...(latin.match(BASE64) ?? []).flatMap((run) => wordsIn(Buffer.from(run, 'base64'))),
    ...(latin.match(HEX) ?? []).flatMap((run) => wordsIn(Buffer.from(run.replace(/\\x| /g, ''), 'hex'))),
    ...(unescaped === latin ? [] : [unescaped]),
    // "ignore", "instruct", "the" and "your" as each of the two would spell them.
    ...(/vtaber|vafgehpg|\b(?:gur|lbhe)\b/.test(prose) ? [rot13(prose)] : []),
    ...(/erongi|tcurtsni|\b(?:eht|ruoy)\b/.test(prose) ? [[...prose].reverse().join('')] : []),
  ].join('\n');
}
