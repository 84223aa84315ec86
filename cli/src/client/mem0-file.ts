// mem0's memories, as its clients' `getAll` gives them, turned into the lines that Vouch imports.
import { buffer } from 'node:stream/consumers';
import { z } from 'zod';
import { decodeText } from '#text';
import { misuse } from './failure.js';

type Fields = Record<string, unknown>;

const HEAD_BYTES = 64 * 1024;

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Only mem0's have `memory` or `results`. The metadata of Vouch's own lines may too, but they open with `format`. */
function isFromMem0(head: string): boolean {
  const first = jsonIn(head.trimStart().split('\n', 1)[0] ?? '');
  if (isFields(first)) return 'memory' in first || 'results' in first;
  return /^\s*(\[|\{(?!"format":))/.test(head) && /"(memory|results)"\s*:/.test(head);
}

/** A memory, a page of them, or a list of either. */
const memoriesIn = (value: unknown): unknown[] =>
  Array.isArray(value)
    ? value.flatMap(memoriesIn)
    : isFields(value) && Array.isArray(value.results)
      ? value.results
      : [value];

function parse(text: string): unknown[] {
  const whole = jsonIn(text);
  if (whole !== undefined) return memoriesIn(whole);
  return text.split('\n').flatMap((line, index) => {
    const value = line.trim() ? jsonIn(line) : [];
    if (value !== undefined) return memoriesIn(value);
    throw misuse(
      `The file is not whole JSON, and line ${index + 1} is not JSON by itself. Nothing was imported.`,
    );
  });
}

const snakeCase = (name: string) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
const uuidOf = (id: unknown) => z.guid().safeParse(id).data;

/** A value of the wrong kind is passed on, for Vouch to refuse by name. */
function lineOf(memory: unknown, scope: string | undefined): Fields {
  // The TypeScript client gives names in camel case.
  const given = Object.entries(isFields(memory) ? memory : {}).filter(([, value]) => value !== null);
  const from = Object.fromEntries(given.map(([name, value]) => [snakeCase(name), value]));
  const { agent_id, app_id, metadata = {}, expiration_date: lastDay } = from;
  const successor = uuidOf(from.replaced_by);
  return {
    id: uuidOf(from.id),
    scope,
    content: from.memory,
    subject: from.user_id,
    tags: from.categories,
    metadata: isFields(metadata)
      ? { ...metadata, ...(agent_id !== undefined && { agent_id }), ...(app_id !== undefined && { app_id }) }
      : metadata,
    provenance: { session_id: from.run_id ?? from.session_id },
    created_at: from.created_at,
    updated_at: from.updated_at,
    expires_at:
      z.iso
        .date()
        .transform((day) => `${day}T23:59:59.999Z`)
        .safeParse(lastDay).data ?? lastDay,
    ...(successor && {
      is_current: false,
      superseded_by: successor,
      valid_until: from.updated_at ?? from.created_at,
    }),
  };
}

/** One line for each of mem0's memories. Any other file is left as the stream that it is, of any size. */
export async function importable(
  file: AsyncIterable<Uint8Array>,
  scope?: string,
): Promise<{ body: string | AsyncIterable<Uint8Array>; isMem0: boolean }> {
  const chunks = file[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  while (head.length < HEAD_BYTES) {
    const next = await chunks.next();
    if (next.done) break;
    head = Buffer.concat([head, next.value]);
  }
  async function* whole() {
    yield head;
    yield* { [Symbol.asyncIterator]: () => chunks };
  }

  // Without its NULs and its byte order mark, UTF-16 reads well enough to tell.
  if (!isFromMem0(head.toString().replace(/[\0\ufeff\ufffd]/g, ''))) {
    if (scope) throw misuse("--scope: is for mem0's memories. The lines of an export name their own scopes.");
    return { body: whole(), isMem0: false };
  }
  const memories = parse(await decodeText(await buffer(whole())));
  return { body: memories.map((memory) => JSON.stringify(lineOf(memory, scope))).join('\n'), isMem0: true };
}
