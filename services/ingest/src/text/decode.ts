import { isUtf8 } from 'node:buffer';

const SAMPLE_BYTES = 64 * 1024;

const BYTE_ORDER_MARKS: [hex: string, encoding: string][] = [
  ['fffe0000', 'utf-32le'],
  ['0000feff', 'utf-32be'],
  ['fffe', 'utf-16le'],
  ['feff', 'utf-16be'],
];

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** UTF-16 without a mark: spaces, digits and Latin letters leave a zero in every other byte. */
function wideEncoding(sample: Buffer): string | undefined {
  let even = 0;
  let odd = 0;
  for (let at = sample.indexOf(0); at !== -1; at = sample.indexOf(0, at + 1)) {
    if (at % 2 === 0) even++;
    else odd++;
  }
  if (Math.abs(odd - even) < Math.max(2, sample.length / 20)) return undefined;
  return odd > even ? 'utf-16le' : 'utf-16be';
}

/** UTF-8 that was cut in the middle of a character, or has a stray byte. */
function isDamagedUtf8(sample: Buffer): boolean {
  const text = sample.toString();
  return count(text, /[\u0080-\ufffc]/g) > 4 * count(text, /\ufffd/g);
}

async function legacyEncoding(sample: Buffer): Promise<string> {
  const text = sample.toString('latin1');
  const declared = /\bcharset=["']?(?!utf|us-ascii|iso-8859-1\b)([\w-]{3,20})/i.exec(text)?.[1];
  if (declared) return declared;
  // Detection is unreliable on a few accents, so it is asked only about words of another script.
  if (count(text, /[\x80-\xff]{4}/g) * 4 < count(text, /[\x80-\xff]/g) / 3) return 'windows-1252';
  const { detect } = await import('chardet');
  return detect(sample) ?? 'windows-1252';
}

export async function decodeText(bytes: Buffer): Promise<string> {
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const opening = sample.toString('hex', 0, 4);
  const wide = BYTE_ORDER_MARKS.find(([hex]) => opening.startsWith(hex))?.[1] ?? wideEncoding(sample);
  if (!wide && (opening.startsWith('efbbbf') || isUtf8(bytes) || isDamagedUtf8(sample)))
    return bytes.toString();

  // Not TextDecoder: on Node 20 it reads Windows-1252 as Latin-1, which loses quotes, dashes and the euro sign.
  const { default: iconv } = await import('iconv-lite');
  const encoding = wide ?? (await legacyEncoding(sample));
  return iconv.decode(bytes, iconv.encodingExists(encoding) ? encoding : 'windows-1252').toWellFormed();
}

export function looksBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE_BYTES);
  // eslint-disable-next-line no-control-regex -- it counts them; escapes are left out, as terminal logs are full of them
  return count(sample, /[\0-\x08\x0e-\x1a\x1c-\x1f\ufffd]/g) > 3 + sample.length / 25;
}
