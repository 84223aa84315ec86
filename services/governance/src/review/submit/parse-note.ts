import { MemoryTypeInput, Tag, type MemoryType } from '#contracts';

export interface ParsedNote {
  content: string;
  quick?: boolean;
  type?: MemoryType;
  tags?: string[];
}

const TAG = String.raw`["'“‘#]?[\p{L}\p{N}][\p{L}\p{N}_/-]{0,40}(?: (?!and\b)[\p{L}\p{N}_/-]{1,20}){0,2}["'”’]?`;
const TAG_CLAUSE = String.raw`(?:and )?(?:please )?tag (?:this|it) (?:as|with):? (${TAG}(?:(?:,? and |, ?)${TAG}){0,9})`;

const PLEASE = String.raw`^(?:please,? )?`;
// A hyphen needs a space beside it, or it joins words or signs a number.
const BREAK = String.raw`(?: ?[:：–—]| ?--? | ?\n)\s*`;

const MODE = new RegExp(
  String.raw`${PLEASE}(remember(?: this| that)?|(?:a )?quick note)(?:${BREAK}|(?<!this|that), )`,
  'iu',
);
// In "Remember that time we…" and "Remember that call?", "that" belongs to the text.
const REMEMBER_THAT = new RegExp(
  String.raw`${PLEASE}(remember) that (?!(?:time|day|one) (?:when|we|i|you|they)\b|is\b|as |[^.!?\n]*\?)`,
  'iu',
);
const TYPE = new RegExp(
  String.raw`${PLEASE}(?:store|save|remember|record|log)(?: this| it| that)? as (?:an? )?([a-z_ -]{1,30}?)(?:${BREAK}|,? (?=and tag ))`,
  'iu',
);
const LEADING_TAGS = new RegExp(String.raw`^${TAG_CLAUSE} ?[:.：]\s+`, 'iu');
const BRACKETED_TAGS = new RegExp(String.raw` ?\(${TAG_CLAUSE}\)`, 'iu');
const TAG_SENTENCE = new RegExp(String.raw`(?<=[.!?\n])\s{0,4}${TAG_CLAUSE}(?:\.(?=\s|$)|(?=\n|$))`, 'iu');
// Within a sentence "tag it as" is as likely to describe a process as to address Vouch.
const TRAILING_TAGS = new RegExp(
  String.raw`(?:[,;]| [-–—])? (?=(?:and )?(?:please )?tag this )${TAG_CLAUSE}\.?$`,
  'iu',
);

/** Guardrails refuse a longer note anyway, and the patterns need not run over it. */
const LONGEST_PARSED = 100_000;

const tagsIn = (list: string): string[] =>
  list.split(/,? and |,/i).flatMap((tag) => Tag.safeParse(tag.replace(/["'“”‘’#]/g, '')).data ?? []);

/** What else a note may be stored as, beside a type. */
const OTHER_KINDS = new Map<string, Omit<ParsedNote, 'content'>>([
  ['note', {}],
  ['memory', {}],
  ['quick', { quick: true }],
  ['action_item', { type: 'commitment' }],
  ['to_do', { type: 'commitment' }],
  ['todo', { type: 'commitment' }],
  ['open_question', { type: 'question' }],
  ['outcome', { type: 'campaign_outcome' }],
  ['feedback', { type: 'customer_feedback' }],
  ['lesson_learned', { type: 'lesson' }],
]);

function kindNamed(words: string) {
  const name = words
    .toLowerCase()
    .replace(/ (?:note|memory|entry)$/, '')
    .replace(/[ -]/g, '_');
  const type = MemoryTypeInput.safeParse(name).data;
  return type ? { type } : OTHER_KINDS.get(name);
}

function takeOpening(note: ParsedNote): ParsedNote | undefined {
  const mode = MODE.exec(note.content) ?? REMEMBER_THAT.exec(note.content);
  if (mode) {
    const content = note.content.slice(mode[0].length);
    return { ...note, content, quick: note.quick || /quick/i.test(mode[1] ?? '') };
  }
  const typed = TYPE.exec(note.content);
  const kind = kindNamed(typed?.[1] ?? '');
  return typed && kind ? { ...note, ...kind, content: note.content.slice(typed[0].length) } : undefined;
}

function takeTags(note: ParsedNote): ParsedNote | undefined {
  for (const pattern of [LEADING_TAGS, BRACKETED_TAGS, TAG_SENTENCE, TRAILING_TAGS]) {
    const list = pattern.exec(note.content)?.[1];
    if (list)
      return {
        ...note,
        content: note.content.replace(pattern, '').trim(),
        tags: [...(note.tags ?? []), ...tagsIn(list)],
      };
  }
  return undefined;
}

const MOST_STEPS = 6;

/** Reads the mode, type and tags from a note's wording, and leaves those words out of its text. */
export function parseNote(text: string): ParsedNote {
  let note: ParsedNote = { content: text.trim() };
  for (let step = 0; step < MOST_STEPS && text.length <= LONGEST_PARSED; step++) {
    const next = takeOpening(note) ?? takeTags(note);
    if (!next) break;
    note = next;
  }
  return note;
}
