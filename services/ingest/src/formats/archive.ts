import { decodeXML } from 'entities/decode';
import { unzipSync, zipSync } from 'fflate';
import { htmlToText } from '../text/html.js';
import { oversized, unreadable } from '../text/unreadable.js';

const MOST_UNPACKED_MB = 64;
const WORD_PART = /^(?:\[Content_Types\]\.xml|_rels\/.+|word\/.+\.(?:xml|rels))$/;
const EXPORTED_CHATS = /^(?:[^/]+\/)?conversations\.json$/;
const OTHER_OFFICE_FILES: [folder: RegExp, what: string][] = [
  [/^xl\//, 'an Excel workbook'],
  [/^ppt\//, 'a PowerPoint presentation'],
  [/^content\.xml$/, 'an OpenDocument file'],
];

/** No entry grows past the size that it declares, so the declared sizes bound the memory used. */
function unpack(bytes: Buffer): { names: string[]; files: Record<string, Uint8Array> } {
  const names: string[] = [];
  let unpacked = 0;
  const files = unzipSync(bytes, {
    filter({ name, originalSize }) {
      names.push(name);
      if (!WORD_PART.test(name) && !EXPORTED_CHATS.test(name)) return false;
      unpacked += originalSize;
      if (unpacked > MOST_UNPACKED_MB * 2 ** 20)
        throw oversized(
          `is a zip or Word file that unpacks to more than the limit of ${MOST_UNPACKED_MB} MB.`,
        );
      return true;
    },
  });
  return { names, files };
}

/** Page headers and footers, where "Confidential" is usually written. */
const marginsOf = (files: Record<string, Uint8Array>): string[] =>
  Object.entries(files)
    .filter(([name]) => /^word\/(?:header|footer)\d*\.xml$/.test(name))
    .map(([, xml]) =>
      Buffer.from(xml)
        .toString()
        .replace(/<\/w:p>|<w:(?:tab|br)\/>/g, '\n')
        .replace(/<v:textpath [^<>]*?string="([^"<>]*)"[^<>]*>/g, '\n$1\n')
        .replace(/<[^<>]*>/g, ''),
    )
    .map((text) => decodeXML(text));

async function wordText(files: Record<string, Uint8Array>): Promise<string> {
  const { default: mammoth } = await import('mammoth');
  const { value: html } = await mammoth.convertToHtml(
    { buffer: Buffer.from(zipSync(files, { level: 0 })) },
    { convertImage: mammoth.images.imgElement(() => Promise.resolve({ src: '' })) },
  );
  const text = await htmlToText(html);
  if (!text.trim()) throw unreadable('is a Word document with no text in it. Pictures are not read.');
  return text;
}

/** The text of a Word document, or of the chats in a ChatGPT or Claude export as it is downloaded. */
export async function archiveText(bytes: Buffer): Promise<{ text: string; margins: string[] }> {
  const { names, files } = unpack(bytes);
  if (names.some((name) => /^word\/document\d*\.xml$/.test(name)))
    return { text: await wordText(files), margins: marginsOf(files) };

  const chats = Object.entries(files).find(([name]) => EXPORTED_CHATS.test(name));
  if (chats) return { text: new TextDecoder().decode(chats[1]), margins: [] };

  const other = OTHER_OFFICE_FILES.find(([folder]) => names.some((name) => folder.test(name)));
  throw unreadable(
    other
      ? `is ${other[1]}. Save it as PDF, Word (.docx) or text.`
      : 'is a zip archive with no Word document or conversations.json in it. Send its files one by one.',
  );
}
