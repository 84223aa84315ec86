import type { MemoryType } from '#contracts';
import type { Chunk, SourceText } from '../../services/extraction/src/candidates/candidate.js';

/** Words of a turn that are worth keeping, that others lean on, or both. docs/extraction.md has the notation. */
export interface Mark {
  turn: number;
  start: number;
  end: number;
  type?: MemoryType;
  label?: string;
  leansOn?: string;
}

export interface MarkedSource extends Pick<SourceText, 'kind' | 'chunks'> {
  marks: Mark[];
}

const KINDS: Record<string, SourceText['kind']> = {
  chat: 'session',
  meeting: 'transcript',
  document: 'document',
};
const MARK =
  /\[\[(?<type>\w+)(?:=(?<label>\w+))?(?:@(?<leansOn>\w+))?\|(?<kept>.+?)\]\](?!\])|\{\{(?<support>\w+)\|(?<cited>.+?)\}\}(?!\})/g;

function unmark(marked: string, turn: number): { text: string; marks: Mark[] } {
  const marks: Mark[] = [];
  let text = '';
  let end = 0;
  for (const match of marked.matchAll(MARK)) {
    const { type, label, leansOn, kept, support, cited = '' } = match.groups ?? {};
    text += marked.slice(end, match.index);
    const start = text.length;
    text += kept ?? cited;
    end = match.index + match[0].length;
    // That a task is done is a fact. The judge finds the commitment that it completes.
    const memoryType = (type === 'done' ? 'fact' : type) as MemoryType | undefined;
    marks.push({ turn, start, end: text.length, type: memoryType, label: label ?? support, leansOn });
  }
  return { text: text + marked.slice(end), marks };
}

function readSource(heading: string, body: string): MarkedSource {
  const kind = KINDS[heading];
  if (!kind) throw new Error(`"${heading}" is no kind of source.`);
  const source: MarkedSource = { kind, chunks: [], marks: [] };
  for (const [turn, lines] of body
    .trimEnd()
    .split(/\n(?=\S)/)
    .entries()) {
    const [prefix = '', speaker = null] = /^(\S[^:\n]*): ?/.exec(lines) ?? [];
    const { text, marks } = unmark(lines.slice(prefix.length).replace(/^ {2}/gm, ''), turn);
    const role: Chunk['role'] = speaker === 'user' || speaker === 'assistant' ? speaker : null;
    source.chunks.push({ turn, speaker: role ? null : speaker, role, text, at: null, is_new: true });
    source.marks.push(...marks);
  }
  return source;
}

export const readMarkedSources = (file: string): MarkedSource[] =>
  [...file.matchAll(/^# (\w+)\n((?:(?!# ).*\n?)*)/gm)].map(([, heading = '', body = '']) =>
    readSource(heading, body),
  );
