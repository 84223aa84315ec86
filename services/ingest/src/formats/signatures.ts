import { unreadable } from '../text/unreadable.js';

const SAVE_AS = 'Save it as .docx, PDF or text.';
const OLE = '\xd0\xcf\x11\xe0';

/* eslint-disable no-control-regex -- file signatures are made of them */
const UNREADABLE: [signature: RegExp, cause: string][] = [
  [/^\{\\rtf/, `is Rich Text (.rtf). ${SAVE_AS}`],
  [/^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF.{4}WEBP)/s, 'is a picture. Send its text instead.'],
  [
    /^(?:ID3[\x02-\x04]|OggS\0|fLaC\0|RIFF.{4}WAVE|\0.{3}ftyp|\x1aE\xdf\xa3)/s,
    'is audio or video. Send its transcript instead.',
  ],
  [/^(?:\x1f\x8b|7z\xbc\xaf|Rar!\x1a)/, 'is a compressed archive. Unpack it and send its files one by one.'],
];

export type Container = 'pdf' | 'zip';

/** Which binary format the bytes are in, if any. Throws for one that is known and cannot be read. */
export function containerOf(bytes: Buffer): Container | undefined {
  const opening = bytes.toString('latin1', 0, 64);
  if (/^(?:\xef\xbb\xbf)?\s*%PDF-/.test(opening)) return 'pdf';
  if (/^PK(?:\x03\x04|\x05\x06)/.test(opening)) return 'zip';
  if (opening.startsWith(OLE)) {
    throw bytes.includes('EncryptedPackage', 0, 'utf16le')
      ? unreadable('is an Office document that is encrypted with a password. Save a copy without one.')
      : unreadable(`is in an old Office format, such as Word's .doc or Outlook's .msg. ${SAVE_AS}`);
  }
  const known = UNREADABLE.find(([signature]) => signature.test(opening));
  if (known) throw unreadable(known[1]);
  return undefined;
}
