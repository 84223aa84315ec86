import { singleLine, withPlainSpaces } from '../text/controls.js';
import { type Line, linesOf } from '../text/lines.js';
import { Paragraph } from '../text/paragraph.js';
import { type DateOrder, momentOf } from '../text/time.js';
import type { Chunk } from './conversation.js';

/** The writer of one message in a thread. */
export interface Author {
  speaker: string | null;
  at: Date | null;
  utcOffset?: number;
  turn?: number;
  inSignature?: boolean;
}

const ATTRIBUTION =
  /^(?:On|Am|Le|El|Op|Il) (?=.*\d)(?<about>.{6,250}?)(?: (?:wrote|a écrit|escribió|ha scritto)| (?:schrieb|schreef) (?<name>.{1,150}?)) ?:$/s;
const RULE = /^(?:-{2,} ?(?:original|forwarded) message ?-{2,}|begin forwarded message:|_{10,})$/i;
const HEADER = /^\*{0,2}(from|sent|date|to|cc|subject):\*{0,2}\s(.*)/i;

function nameIn(mailbox: string): string | null {
  const name = mailbox.split(/[<[]/)[0]?.replaceAll('"', '');
  return singleLine(name) ?? singleLine(mailbox.replace(/[<>]/g, '')) ?? null;
}

/** "On Mon, 2 Mar 2026 at 09:14, Dana <dana@example.com> wrote:" */
function attributedIn(text: string, order?: DateOrder): Author | undefined {
  const groups = ATTRIBUTION.exec(withPlainSpaces(text))?.groups;
  if (!groups?.about) return undefined;
  const afterDate = groups.about.replace(/^[^<]*(?:\d:\d\d(?:\s?[AP]M)?|\b\d{4}\b)(?: [+-]\d{4})?,?\s*/i, '');
  return { speaker: nameIn(groups.name ?? afterDate), at: null, ...momentOf(groups.about, order) };
}

function unquoted(body: string): (Line & { depth: number })[] {
  let afterBlank = false;
  return [...linesOf(body)].flatMap((line) => {
    const marks = /^[>\s]{0,100}/.exec(line.text)?.[0] ?? '';
    const text = line.text.slice(marks.length);
    const found = {
      ...line,
      text,
      afterBlank: afterBlank || line.afterBlank,
      depth: marks.split('>').length - 1,
    };
    afterBlank = !text;
    return text ? [found] : [];
  });
}

/** The reply and each message quoted in it, under its own author. Signatures and quoted headers go to `margins`. */
export function* threadChunks(
  body: string,
  sender: Author,
  margins: string[],
  order?: DateOrder,
): Generator<Chunk> {
  const lines = unquoted(body);
  const authorsByDepth = [sender];
  const paragraph = new Paragraph();
  let writing = sender;
  let turns = 0;
  let inHeaders = false;

  function* flush(): Generator<Chunk> {
    const text = paragraph.take();
    if (!text) return;
    writing.turn ??= turns++;
    const { turn, speaker, at, utcOffset } = writing;
    yield { turn, speaker, role: null, text, at, utcOffset };
  }

  for (let index = 0, line = lines[0]; line; line = lines[++index]) {
    const next = lines[index + 1];
    const wrapped = next && !next.afterBlank && !line.text.endsWith(':') && /[<@]|^wrote/.test(next.text);
    const onTwoLines =
      wrapped && !attributedIn(next.text) ? attributedIn(`${line.text} ${next.text}`, order) : undefined;
    const attributed = onTwoLines ?? attributedIn(line.text, order);
    const [, field, value = ''] = HEADER.exec(line.text) ?? [];
    const opensHeaders = field?.toLowerCase() === 'from' && HEADER.test(next?.text ?? '');
    inHeaders = opensHeaders || (inHeaders && !line.afterBlank);

    if (attributed) {
      if (onTwoLines) index++;
      authorsByDepth[lines[index + 1]?.depth ?? 0] = attributed;
      continue;
    }
    if (opensHeaders) authorsByDepth[line.depth] = { speaker: nameIn(value), at: null };
    const author = (authorsByDepth[line.depth] ??= { speaker: null, at: null });
    if (inHeaders && /^(?:sent|date)$/i.test(field ?? '')) Object.assign(author, momentOf(value, order));
    if (line.text === '--') author.inSignature = true;

    if (inHeaders || author.inSignature || RULE.test(line.text)) {
      margins.push(line.text);
      yield* flush();
    } else {
      if (author !== writing || paragraph.endsBefore(line)) yield* flush();
      writing = author;
      paragraph.add(line);
    }
  }
  yield* flush();
}
