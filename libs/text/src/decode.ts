/** The encodings that the detector may name, each with the decoder's name for it. */
const DECODERS: Record<string, string> = {
  ascii: 'utf-8',
  'utf-8': 'utf-8',
  'utf-8-sig': 'utf-8',
  'utf-16': 'utf-16',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  'utf-32': 'utf-32',
  // With other Latin code pages beside these, a short "Señor" would be read as "Seńor".
  cp1252: 'windows-1252',
  'iso8859-1': 'windows-1252',
  // A variant of Windows-1251. The detector's own entry for that takes short Italian and French for Serbian.
  kz1048: 'windows-1251',
  'koi8-r': 'koi8-r',
  cp1253: 'windows-1253',
  cp1255: 'windows-1255',
  cp1256: 'windows-1256',
  cp932: 'shift_jis',
  euc_jis_2004: 'euc-jp',
  cp949: 'euc-kr',
  gb18030: 'gb18030',
  big5hkscs: 'big5',
};

const DETECTION = { includeEncodings: Object.keys(DECODERS), compatNames: false, maxBytes: 1024 * 1024 };

/** The text of a file, without its byte-order mark. Binary data has no encoding, and comes out as garbled UTF-8. */
export async function decodeText(bytes: Uint8Array): Promise<string> {
  // The detector takes 50 MB, which services that read no files are spared.
  const [{ chardet }, { default: iconv }] = await Promise.all([import('jschardet'), import('iconv-lite')]);
  return iconv
    .decode(bytes, DECODERS[chardet.detect(bytes, DETECTION).encoding ?? ''] ?? 'utf-8')
    .toWellFormed();
}
