import { decodeXML } from 'entities/decode';
import { unzipSync, zipSync } from 'fflate';
import { shownOrder } from '../text/date-order.js';
import { htmlToText } from '../text/html.js';
import { newReading, type Reading } from '../text/reading.js';
import { oversized, unreadable } from '../text/unreadable.js';
import { exportedChats, isExportPart, whatsAppMedia } from './exported-zips.js';
import { unreadFiles, unreadOfficeParts } from './unread-parts.js';

const MOST_UNPACKED_MB = 64;
const WORD_PART = /^(?:\[Content_Types\]\.xml|_rels\/.+|word\/.+\.(?:xml|rels))$/;
const EXCEL_PART = /^xl\/.+\.(?:xml|rels)$/;
const OTHER_OFFICE_FILES: [folder: RegExp, what: string][] = [
  [/^xl\//, 'a binary Excel workbook'],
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
      if (!WORD_PART.test(name) && !EXCEL_PART.test(name) && !isExportPart(name)) return false;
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

/** The page headers and footers of sheets, without their formatting codes. */
const sheetMarginsOf = (files: Record<string, Uint8Array>): string[] =>
  Object.values(files)
    .flatMap((xml) => [
      ...Buffer.from(xml)
        .toString()
        .matchAll(/<(?:odd|even|first)(?:Head|Foot)er>([^<]*)/g),
    ])
    .map(([, text = '']) => decodeXML(text).replace(/&(?:"[^"&]*"|K[\dA-F]{6}|\d+|[A-Z])|_x000D_/g, '\n'));

async function wordText(files: Record<string, Uint8Array>, reading: Reading): Promise<string> {
  const { default: mammoth } = await import('mammoth');
  const { value: html } = await mammoth.convertToHtml(
    { buffer: Buffer.from(zipSync(files, { level: 0 })) },
    { convertImage: mammoth.images.imgElement(() => Promise.resolve({ src: '' })) },
  );
  reading.dateOrder ??= shownOrder(html);
  const text = await htmlToText(html, reading);
  if (!/(?:^|>)\s*[^<\s]/.test(html))
    throw unreadable('is a Word document with no text in it. Pictures are not read.');
  return text;
}

/** The text of a Word document or an Excel workbook, or the chats in an export as it is downloaded. */
export async function archiveText(bytes: Buffer, reading = newReading()): Promise<string> {
  const { names, files } = unpack(bytes);
  reading.warnings.push(...unreadOfficeParts(names, files));
  if (names.some((name) => /^word\/document\d*\.xml$/.test(name))) {
    reading.margins.push(...marginsOf(files));
    return wordText(files, reading);
  }
  if (names.includes('xl/workbook.xml')) {
    const { workbookText } = await import('./workbook.js');
    reading.margins.push(...sheetMarginsOf(files));
    return workbookText(Buffer.from(zipSync(files, { level: 0 })), reading);
  }

  const chats = exportedChats(files);
  reading.warnings.push(...unreadFiles(whatsAppMedia(names)));
  if (chats !== undefined) return chats;

  const other = OTHER_OFFICE_FILES.find(([folder]) => names.some((name) => folder.test(name)));
  throw unreadable(
    other
      ? `is ${other[1]}. Save it as PDF, Word (.docx), Excel (.xlsx) or text.`
      : 'is a zip archive, but not a Word or Excel file or a ChatGPT, Claude, Slack or WhatsApp export. Send its files one by one.',
  );
}
