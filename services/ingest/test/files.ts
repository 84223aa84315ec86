// Builds the binary files that the tests read, so that none is committed.
import { constants, deflateRawSync, deflateSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';

export const zip = (files: Record<string, string | Uint8Array>): Buffer =>
  Buffer.from(
    zipSync(
      Object.fromEntries(
        Object.entries(files).map(([name, data]) => [name, typeof data === 'string' ? strToU8(data) : data]),
      ),
      { level: 1 },
    ),
  );

const WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';

export const wordParagraph = (text: string): string =>
  `<w:p><w:r><w:t xml:space="preserve">${text.replaceAll('\n', '</w:t><w:br/><w:t>')}</w:t></w:r></w:p>`;

export const docx = (body: string, header = ''): Buffer =>
  zip({
    '[Content_Types].xml': '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>',
    'word/document.xml': `<w:document ${WORD}><w:body>${body}</w:body></w:document>`,
    'word/header1.xml': `<w:hdr ${WORD}>${wordParagraph(header)}</w:hdr>`,
  });

/** One page with these deflated drawing operators. */
function pdfOf(operators: Buffer, trailer = ''): Buffer {
  const stream = operators.toString('latin1');
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    '<</Type/Pages/Kids[3 0 R]/Count 1>>',
    '<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>',
    `<</Length ${stream.length}/Filter/FlateDecode>>\nstream\n${stream}\nendstream`,
    '<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>',
  ];
  let file = '%PDF-1.4\n';
  let index = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [number, object] of objects.entries()) {
    index += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${number + 1} 0 obj\n${object}\nendobj\n`;
  }
  const end = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R${trailer}>>\nstartxref\n${file.length}\n%%EOF`;
  return Buffer.from(file + index + end, 'latin1');
}

/** An empty line leaves a gap between paragraphs. */
export const pdf = (lines: string[], trailer = ''): Buffer =>
  pdfOf(
    deflateSync(`BT /F 12 Tf 14 TL 72 720 Td ${lines.map((line) => `(${line}) Tj T*`).join(' ')} ET`),
    trailer,
  );

export const scannedPdf = (): Buffer => pdfOf(deflateSync('0 0 612 792 re f'));

export const encryptedPdf = (): Buffer =>
  pdf(
    ['Locked'],
    `/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<${'ab'.repeat(32)}>/U<${'cd'.repeat(32)}>>>`,
  );

/** About a megabyte that unpacks to a gigabyte. */
export function inflatingPdf(): Buffer {
  const megabyte = deflateRawSync(Buffer.alloc(2 ** 20, ' '), { finishFlush: constants.Z_FULL_FLUSH });
  const [header, lastBlock] = [Buffer.from('789c', 'hex'), deflateRawSync('')];
  return pdfOf(Buffer.concat([header, ...Array<Buffer>(1024).fill(megabyte), lastBlock]));
}
