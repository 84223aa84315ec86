// What a file holds beside the text that is read. The sender is told of each.
import type { Attachment } from 'postal-mime';
import { singleLine } from '../text/controls.js';
import { listed } from '../text/reading.js';

/** A scan can carry a stamp or a page number as text. */
const MOST_LETTERS_ON_A_SCAN = 60;
const SMALLEST_SCAN_PIXELS = 600;
const SIGNATURE = /^application\/(?:x-)?(?:pgp|pkcs7)-signature$/;
/** Below this, a picture in a mail's body is a logo. */
const SMALLEST_SCREENSHOT_BYTES = 20_000;

const OFFICE_PARTS: [what: string, name: RegExp, holding?: RegExp][] = [
  ['pictures', /^word\/document\d*\.xml$/, /<(?:pic:pic|v:imagedata)\b/],
  ['pictures', /^xl\/media\/./],
  ['comments', /^(?:word|xl)\/(?:comments\/)?comments?\d*\.xml$/, /<(?:w:)?comment\b/],
  ['text boxes', /^xl\/drawings\/[^/]+\.xml$/, /<a:t>/],
  ['charts or diagrams', /^(?:word|xl)\/(?:charts|diagrams)\/./],
  ['embedded files', /^(?:word|xl)\/embeddings\/./],
  ['embedded files', /^word\/document\d*\.xml$/, /<w:altChunk\b/],
];

export function unreadOfficeParts(names: string[], files: Record<string, Uint8Array>): string[] {
  const found = OFFICE_PARTS.filter(([, part, holding]) =>
    names.some((name) => part.test(name) && (holding?.test(new TextDecoder().decode(files[name])) ?? true)),
  );
  const kinds = [...new Set(found.map(([what]) => what))];
  return kinds.length > 0
    ? [`The file's ${listed(kinds)} were not read. Send what matters in them as text.`]
    : [];
}

/** Goes by the sizes that the file declares, since decoding the pictures would take longer than all the rest. */
function holdsLargePicture(pdf: Buffer): boolean {
  const heights = pdf.toString('latin1').matchAll(/\/Height\s{1,9}(\d+)/g);
  return [...heights].some(([, pixels]) => Number(pixels) >= SMALLEST_SCAN_PIXELS);
}

export function unreadPages(pages: string[], pdf: Buffer): string[] {
  const most = holdsLargePicture(pdf) ? MOST_LETTERS_ON_A_SCAN : 0;
  const bare = pages.flatMap((text, index) =>
    text.replace(/\P{L}/gu, '').length <= most ? `${index + 1}` : [],
  );
  if (bare.length === 0) return [];
  return [
    `There is little or no text on page${bare.length > 1 ? 's' : ''} ${listed(bare)}. ` +
      'Scans and pictures are not read: run text recognition (OCR) on the file and send it again.',
  ];
}

export function unreadAttachments(attachments: Attachment[]): string[] {
  const isLogo = ({ mimeType, related, disposition, content }: Attachment) =>
    mimeType.startsWith('image/') &&
    (related || disposition === 'inline') &&
    Buffer.byteLength(content) < SMALLEST_SCREENSHOT_BYTES;
  const unread = attachments.filter(
    (attachment) => !SIGNATURE.test(attachment.mimeType) && !isLogo(attachment),
  );
  return unreadFiles(unread.map(({ filename, mimeType }) => filename || mimeType));
}

export function unreadFiles(names: string[]): string[] {
  const quoted = names.map((name) => `"${singleLine(name) ?? ''}"`);
  return names.length > 0
    ? [`Attachments were not read: ${listed(quoted)}. Send each as a file of its own.`]
    : [];
}
