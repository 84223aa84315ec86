import { createHash } from 'node:crypto';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { VouchError } from '#contracts';
import { decodeText } from '#text';
import {
  docx,
  encryptedPdf,
  pdf,
  scannedPdf,
  wordParagraph,
  zip,
} from '../../../../testing/fixtures/ingest/files.js';
import {
  chatGptConversation,
  CHATS,
  FIRST,
  MEETINGS,
  SECOND,
} from '../../../../testing/fixtures/ingest/samples.js';
import { newReading } from '../text/reading.js';
import { archiveText } from './archive.js';
import { pdfText } from './pdf.js';
import { readFile } from './read-file.js';
import { readText } from './read-text.js';

async function said(content, hints = {}) {
  const conversations = await readFile(content, hints);
  return conversations.flatMap(({ chunks }) => [...chunks].map((one) => [one.speaker ?? one.role, one.text]));
}

const SAVED_AS = {
  'clean UTF-8': (text) => Buffer.from(text),
  'a byte-order mark': (text) => Buffer.from(`\ufeff${text}`),
  'UTF-16LE': (text) => iconv.encode(text, 'utf-16le', { addBOM: true }),
  'UTF-16BE with no mark': (text) => iconv.encode(text, 'utf-16be'),
  'Windows-1252': (text) => iconv.encode(text, 'windows-1252'),
  CRLF: (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
  CR: (text) => Buffer.from(text.replaceAll('\n', '\r')),
  'trailing spaces': (text) => Buffer.from(text.replaceAll('\n', '  \n')),
  'no-break spaces in names': (text) => Buffer.from(text.replaceAll('Raj Patel', 'Raj\u00a0Patel')),
  'a title': (text) => Buffer.from(`Weekly sync: the lease\nAttendees: Zoë, Raj\n\n${text}`),
};

describe.each([
  ...Object.entries(MEETINGS).map(([format, text]) => [format, text, 'Zoë Brandt', 'Raj Patel']),
  ...Object.entries(CHATS).map(([format, text]) => [format, text, 'user', 'assistant']),
])('%s', (_format, text, one, other) => {
  it.each(Object.entries(SAVED_AS))('reads the same with %s', async (_way, save) => {
    expect(await said(save(text), { filename: 'misleading.pdf' })).toEqual([
      [one, FIRST],
      [other, SECOND],
    ]);
  });
});

it.each(['ChatGPT', 'Claude Code', 'OpenAI'])(
  'reads %s in a code fence, with roles in any case',
  async (format) => {
    const retyped = CHATS[format].replaceAll('"user"', '" User"');
    expect(await said(`\`\`\`json\n${retyped}\n\`\`\`\n`)).toEqual([
      ['user', FIRST],
      ['assistant', SECOND],
    ]);
  },
);

describe('text', () => {
  it('keeps headings and paragraphs as written', async () => {
    expect(await said('# Terms\nRent is due\nmonthly.\n\n- keys\n  - two\n')).toEqual([
      [null, '# Terms'],
      [null, 'Rent is due\nmonthly.'],
      [null, '- keys\n  - two'],
    ]);
  });

  it('leaves labels in a document, and JSON that it only shows', async () => {
    const form = 'Owner: Dana\nVendor: Acme';
    expect(await said(form, { kind: 'document' })).toEqual([[null, form]]);
    const manual = 'Send this\n```json\n{"role": "user"}\n```';
    expect(await said(manual)).toEqual([[null, manual]]);
  });

  it('takes neither a title nor a phrase for a speaker', async () => {
    const text = 'Acme: Q3 plan\n\nAnn: Hello.\nBo: Hi.\nHere is the thing: it is late.\n田中：了解です。';
    expect(await said(text)).toEqual([
      ['Ann', 'Hello.'],
      ['Bo', 'Hi.\nHere is the thing: it is late.'],
      ['田中', '了解です。'],
    ]);
  });

  it('reads a long summary above a transcript, and the date above a short one', async () => {
    const summary = 'We agreed on the lease and the opening day. '.repeat(12).trim();
    expect((await said(`${summary}\n\n${MEETINGS.Otter}`))[0]).toEqual([null, summary]);
    const [dated] = await readFile(`Lease\nDate: March 2, 2026\n\n${MEETINGS.Otter}`);
    expect(dated).toMatchObject({ title: 'Lease', occurredAt: new Date('2026-03-02') });
  });

  it.each([
    ['shift_jis', '来週の会議で予算を決めることになりました。よろしくお願いします。'],
    ['windows-1251', 'Мы решили перенести запуск на следующий месяц, потому что бюджет ещё не готов.'],
  ])('decodes %s', async (encoding, text) => {
    expect(await decodeText(iconv.encode(text, encoding))).toBe(text);
  });
});

describe('email', () => {
  const headers = 'From: Zoe <zoe@example.com>\nDate: Mon, 2 Mar 2026 09:00:00 +0100\n';

  it('reads an HTML-only message in quoted-printable Windows-1252', async () => {
    const type = 'Content-Type: text/html; charset=windows-1252\nContent-Transfer-Encoding: quoted-printable';
    const mail = `${headers}${type}\n\n<style>p{}</style><p>It=92s <b>=80900</b>.</p>`;
    expect(await said(mail)).toEqual([['Zoe', 'It’s €900.']]);
    expect((await readFile(mail))[0].occurredAt).toEqual(new Date('2026-03-02T08:00:00Z'));
  });

  it('gives inline answers to the sender and an Outlook quote to its author', async () => {
    const inline = 'On\u00a01\u00a0Mar 2026, Raj <raj@example.com> wrote:\n> Who signs?\nI do.';
    const outlook =
      '-----Original Message-----\nFrom: Mia <mia@example.com>\nSent: 1 March 2026\n\nRent is up.';
    expect(await said(`${headers}\n${inline}\n\n${outlook}`)).toEqual([
      ['Raj', 'Who signs?'],
      ['Zoe', 'I do.'],
      ['Mia', 'Rent is up.'],
    ]);
  });
});

describe('PDF, Word and zip', () => {
  it('joins the wrapped lines of a PDF and keeps its paragraphs', async () => {
    expect(await pdfText(pdf(['The rent is due', 'on the first.', '', 'Raj signs.']))).toBe(
      'The rent is due on the first.\n\nRaj signs.',
    );
  });

  it("reads a Word file's line breaks, tables and page header", async () => {
    const row = ['Rent', '900'].map((cell) => `<w:tc>${wordParagraph(cell)}</w:tc>`).join('');
    const body = `${wordParagraph('Raj  0:04\nR&amp;D signs.')}<w:tbl><w:tr>${row}</w:tr></w:tbl>`;
    const reading = newReading();
    expect(await archiveText(docx(body, 'Eyes only'), reading)).toBe('Raj 0:04\nR&D signs.\n\nRent 900');
    expect(reading).toEqual({ margins: ['Eyes only\n'], warnings: [] });
  });

  it('finds the chats in a downloaded export', async () => {
    const text = await archiveText(zip({ 'chat.html': '<p>', 'conversations.json': CHATS.ChatGPT }));
    expect(text).toBe(CHATS.ChatGPT);
  });
});

describe('an unreadable file names the cause', () => {
  const ole = (rest) => Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.from(rest, 'utf16le')]);
  const unpackingTo = (size) => {
    const bytes = zip({ 'word/document.xml': createHash('shake256', { outputLength: 70_000 }).digest() });
    bytes.writeUInt32LE(size, bytes.lastIndexOf('PK\x01\x02') + 24);
    return bytes;
  };
  const manyChats = JSON.stringify(Array(501).fill({ messages: [{ role: 'user', content: 'Hi' }] }));

  it.each([
    [/probably a scan/, () => pdfText(scannedPdf())],
    [/PDF that is encrypted/, () => pdfText(encryptedPdf())],
    [/damaged or incomplete PDF/, () => pdfText(Buffer.from('%PDF-1.7\nnothing'))],
    [/Word's \.doc/, () => readFile(ole('WordDocument'))],
    [/Office document that is encrypted/, () => readFile(ole('EncryptedPackage'))],
    [/Excel/, () => archiveText(zip({ 'xl/workbook.bin': 'a' }))],
    [/limit of 64 MB/, () => archiveText(unpackingTo(65 * 2 ** 20))],
    [/picture/, () => readFile(Buffer.from('89504e470d0a1a0a', 'hex'))],
    [/binary data/, () => readFile(Buffer.from(Array.from({ length: 999 }, (_, at) => (at * 37) % 251)))],
    [/not valid JSON: it is cut off/, () => readFile(CHATS.ChatGPT.slice(0, 200))],
    [/not valid JSON: line 2 /, () => readFile('{"role":"user","content":"Hi"}\n{"role":')],
    [/JSON, but not a ChatGPT/, () => readFile('{"name": "vouch"}')],
    [/501 conversations; the limit is 500/, () => readFile(manyChats)],
    [/email whose headers/, () => readText(`From: a@example.com\nTo: ${'b'.repeat(3e6)}\n\nHi`, {})],
    [/WebVTT with no cues/, () => readFile('WEBVTT\n')],
    [/is empty/, () => readFile(Buffer.from('\ufeff \r\n'))],
  ])('%s', async (cause, read) => {
    await expect(read()).rejects.toThrow(cause);
  });
});

describe('properties', () => {
  const seeded = { seed: 20_260_302, numRuns: 300 };
  const samples = fc.constantFrom(...Object.values(MEETINGS), ...Object.values(CHATS));

  it('any damage to a file gives storable chunks or a refusal', async () => {
    const edit = fc.tuple(fc.nat(), fc.nat(30), fc.uint8Array({ maxLength: 6 }));
    const damaged = fc.tuple(samples, fc.array(edit, { maxLength: 4 })).map(([text, edits]) =>
      edits.reduce((bytes, [place, cut, put]) => {
        const at = place % (bytes.length + 1);
        return Buffer.concat([bytes.subarray(0, at), put, bytes.subarray(at + cut)]);
      }, Buffer.from(text)),
    );
    const property = fc.asyncProperty(damaged, async (bytes) => {
      const result = await said(bytes).catch((error) => error);
      if (result instanceof VouchError) return;
      for (const [speaker, text] of result) {
        expect(text.trim()).not.toBe('');
        expect(`${speaker}${text}`.isWellFormed() && !`${speaker}${text}`.includes('\0')).toBe(true);
      }
    });
    await fc.assert(property, seeded);
  });

  it('any dialogue comes back from a plain transcript and from captions', async () => {
    const speech = fc.stringMatching(/^[a-zé日][a-z0-9 ,:é日'?-]{0,60}\.$/u);
    const turns = fc.array(fc.tuple(fc.constantFrom('Ann', 'Bo de Wit', 'Speaker 2', '李明'), speech), {
      minLength: 2,
    });
    const property = fc.asyncProperty(turns, async (dialogue) => {
      const lines = dialogue.map(([name, text]) => `${name}: ${text}`);
      const cues = lines.map((line, index) => `${index}\n00:00:01,000 --> 00:00:02,000\n${line}\n`);
      expect(await said(lines.join('\n'))).toEqual(dialogue);
      expect(await said(cues.join('\n'))).toEqual(dialogue);
    });
    await fc.assert(property, seeded);
  });

  it('any value in any field of an export gives chunks or a refusal', async () => {
    const shapes = fc.jsonValue({ maxDepth: 2 }).chain((odd) =>
      fc.constantFrom(
        { ...chatGptConversation(), current_node: odd, title: odd, create_time: odd },
        { mapping: { a: { parent: 'b', message: odd }, b: { parent: 'a' }, c: odd }, current_node: 'a' },
        { chat_messages: [odd, { sender: 'human', content: odd, text: odd, created_at: odd }] },
        {
          messages: [odd, { role: 'user', content: [odd, { type: 'text', text: odd }], name: odd, at: odd }],
        },
      ),
    );
    const property = fc.asyncProperty(shapes, async (shape) => {
      const result = await said(JSON.stringify([shape])).catch((error) => error);
      expect(Array.isArray(result) || result instanceof VouchError).toBe(true);
    });
    await fc.assert(property, seeded);
  });
});
